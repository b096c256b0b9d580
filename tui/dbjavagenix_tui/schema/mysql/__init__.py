"""MySQL and MariaDB: URL parameters, the connection and the catalog reader."""
