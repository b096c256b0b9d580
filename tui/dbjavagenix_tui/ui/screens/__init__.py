"""One screen for each of the five steps."""
