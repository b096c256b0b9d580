"""Renamed tables and columns, which keep their hand edits and their settings in the recipe."""
