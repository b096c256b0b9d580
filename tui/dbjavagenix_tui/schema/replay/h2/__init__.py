"""H2's statements, replayed on PostgreSQL's catalog, which has the same kinds of objects."""
