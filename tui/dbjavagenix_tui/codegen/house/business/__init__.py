"""Step 3: takes out the code that serves only this feature."""
