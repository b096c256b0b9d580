"""What the project's own source files declare."""
