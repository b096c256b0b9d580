"""What the project and the tables suggest."""
