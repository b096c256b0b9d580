"""Generating while git has stopped in a merge."""
