"""The step that decides the recipe: the selection, the house style and the suggestions."""
