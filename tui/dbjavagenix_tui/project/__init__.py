"""What the Spring Boot project is: its build, its configuration and its Java sources."""
