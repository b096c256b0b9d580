"""Reads Java source: its syntax, what a file declares, and what a name refers to.

`elements` is the place to start. tree-sitter is imported when the first file is parsed.
"""
