"""From the Context to files: which there are, where they go, and their text."""
