"""Turns database tables into Spring Boot code, and shows every change before writing it."""

__version__ = "0.1.0"
