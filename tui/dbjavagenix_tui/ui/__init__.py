"""The terminal UI: five screens on Textual."""
