"""Replays SQL in a SQLite that is in memory and can reach nothing else."""
