"""Shows what a setting or a table does to the generated code, without making a Plan."""
