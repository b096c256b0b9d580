"""Where the tables come from: datasources, passwords, SQL files and saved connections."""
