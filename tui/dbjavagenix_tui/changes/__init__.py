"""What happens on disk: the plan, the merge, the write and its undo."""
