"""The Tables screen: ticking tables, with their columns, relations and rows."""
