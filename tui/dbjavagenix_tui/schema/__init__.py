"""What the database holds: connections, a catalog reader per engine, relations, queries."""
