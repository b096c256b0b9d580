"""Measurements of whole processes and real calls. `make bench` runs them."""
