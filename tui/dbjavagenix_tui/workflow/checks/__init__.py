"""Validation: whether the generated code will compile and start in the project."""
