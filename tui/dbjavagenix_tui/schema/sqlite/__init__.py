"""SQLite: the connection and the catalog reader."""
