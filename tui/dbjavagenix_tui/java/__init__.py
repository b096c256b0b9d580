"""Reads Java source: its syntax, what a file declares, and what a name refers to."""
