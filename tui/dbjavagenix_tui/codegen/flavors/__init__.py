"""The persistence libraries. No code outside this package asks which one is in use."""
