"""The SQL that an application makes its tables from: Flyway's, Spring's own, or Liquibase's."""

from msgspec import Struct


class Migrations(Struct, frozen=True):
    """Only places that exist. A path may hold `{vendor}` and wildcards."""

    locations: tuple[str, ...] = ()
    """Flyway's folders."""
    settings: dict[str, str] = {}
    """What is under `spring.flyway` and bears on the schema, such as `sql-migration-prefix`."""
    placeholders: dict[str, str] = {}
    classes: tuple[str, ...] = ()
    """The files of Flyway's migrations in Java or Kotlin, in any package."""
    schema_files: tuple[str, ...] = ()
    """What Spring's SQL initializer runs."""
    init_settings: dict[str, str] = {}
    """What is under `spring.sql.init` and says how those are read."""
    changelog: str = ""
    """Liquibase's."""
    liquibase_settings: dict[str, str] = {}
    """What is under `spring.liquibase` and decides which change sets run, and where."""
    parameters: dict[str, str] = {}
