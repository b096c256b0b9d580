"""Step 2: the files of one feature, and what its code says about its columns and callers."""
