"""The Connect screen: the project, and the database or the SQL files."""
