"""Keeps the names of version 0.1.0 importable from their old modules. The product uses none."""
