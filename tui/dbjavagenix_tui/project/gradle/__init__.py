"""Reading and editing Gradle builds, without running Gradle."""
