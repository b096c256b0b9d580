"""Plain functions from the values of the workflow to lines of styled text."""
