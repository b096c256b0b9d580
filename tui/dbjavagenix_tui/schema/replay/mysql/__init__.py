"""Replays the DDL of MySQL and MariaDB."""
