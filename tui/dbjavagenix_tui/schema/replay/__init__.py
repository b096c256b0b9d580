"""Reads a schema from migrations or a dump, by replaying their statements in this process."""
