"""Runs the project's own Maven or Gradle build, to compile or to format."""
