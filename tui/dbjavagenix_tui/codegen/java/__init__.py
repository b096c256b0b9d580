"""Java itself: types, names, reserved words, escaping and imports."""
