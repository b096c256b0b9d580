"""Replays the DDL of PostgreSQL, as its own parser reads it."""
