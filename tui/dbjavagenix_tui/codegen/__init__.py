"""What to generate: the recipe, names, types, the context and its rendering."""
