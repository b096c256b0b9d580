"""Random hand edits, schema changes and branches, with each result checked over HTTP."""
