"""Turns a Liquibase changelog into the statements that Liquibase would send."""
