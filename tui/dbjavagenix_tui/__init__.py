"""Turns database tables into Spring Boot code, and shows every change before writing it."""

import time

__version__ = "0.1.0"

LOADED_AT = time.time()
