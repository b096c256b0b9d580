"""Plain MyBatis with XML mappers."""
