"""What opens on top of a step: questions, pickers, forms."""
