"""Reads git's branches, and merges their generated files."""
