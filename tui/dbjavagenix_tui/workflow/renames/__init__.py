"""Tables and columns that were renamed since the last write."""
