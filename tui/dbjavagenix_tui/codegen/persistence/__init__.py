"""What each persistence library has to be told about a table."""
