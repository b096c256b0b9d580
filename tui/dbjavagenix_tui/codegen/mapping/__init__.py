"""From tables to entities: columns, keys, properties, names and relations."""
