"""The recipe, `dbjavagenix.toml`: its model, its file and its validation."""
