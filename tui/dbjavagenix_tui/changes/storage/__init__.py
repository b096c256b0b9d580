"""Reading and writing a project's files: the manifest, the bases and the journal."""
