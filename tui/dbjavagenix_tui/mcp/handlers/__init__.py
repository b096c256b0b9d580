"""What each tool does: its arguments, the workflow's steps that it takes, and its result."""
