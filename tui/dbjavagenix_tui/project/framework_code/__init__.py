"""What the code of a project tells Spring, JPA, MyBatis and Jackson. `java` parses that code."""
