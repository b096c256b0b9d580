"""Creates a Spring Boot project, the demo, or copies of the built-in templates."""
