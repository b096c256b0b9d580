"""Spring Data JPA with Hibernate."""
