"""The migration from stored format 1. No other code knows that format."""
