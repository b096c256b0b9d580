"""Learns a project's house style from its hand-written code, as recipe settings."""
