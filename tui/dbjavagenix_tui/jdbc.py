"""The start of a JDBC URL, which the project's reader and the database's must read alike."""

JDBC_PREFIX = r"jdbc:(?:(?:p6spy|log4jdbc|aws-wrapper|otel|tracing):)*"
"""A pattern for all that stands before the engine's name. A wrapper passes the rest on as it is."""
