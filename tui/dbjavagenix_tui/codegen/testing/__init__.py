"""What the generated tests send, and what they expect."""
