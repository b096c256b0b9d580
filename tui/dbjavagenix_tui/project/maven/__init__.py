"""Reading and editing Maven builds, without running Maven."""
