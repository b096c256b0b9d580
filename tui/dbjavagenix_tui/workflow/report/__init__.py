"""What a face tells the user about a run: JSON values, drift, access and next steps."""
