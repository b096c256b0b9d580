"""The Write screen: the write, and then undo, format and compile."""
