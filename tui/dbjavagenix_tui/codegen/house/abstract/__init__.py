"""Step 4: turns the names of a feature into placeholders, and its columns into loops."""
