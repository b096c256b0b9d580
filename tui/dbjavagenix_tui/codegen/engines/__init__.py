"""What the generated code must know of each database engine."""
