"""The places in a project that still use what a write removes or renames."""
