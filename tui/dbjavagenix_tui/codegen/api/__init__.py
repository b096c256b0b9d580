"""The REST API of an entity: endpoints, DTOs and filters."""
