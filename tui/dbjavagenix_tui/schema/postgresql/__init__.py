"""PostgreSQL: URL parameters, the connection and the catalog reader."""
