"""Generated code inside projects that have tenants, fills, settings and code of their own."""
