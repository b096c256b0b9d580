"""The tests that do not run on Windows, by reason. A name is a folder, a file or a test."""

ON_WINDOWS = {}
IN_WINE = {}
