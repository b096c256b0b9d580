"""What each command does. `main.py` declares the flags, and imports a command when it runs."""
