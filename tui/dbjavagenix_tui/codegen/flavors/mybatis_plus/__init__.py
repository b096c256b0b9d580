"""MyBatis-Plus without XML."""
