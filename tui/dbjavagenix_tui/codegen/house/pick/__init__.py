"""Step 1: finds the features of a project, and the one to follow."""
