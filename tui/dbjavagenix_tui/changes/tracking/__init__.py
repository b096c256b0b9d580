"""Finds the earlier path of each generated file, also where the user has moved it."""
