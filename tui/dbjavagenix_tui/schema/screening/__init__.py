"""Checks a stranger's query before it runs, and hides columns from it."""
