"""The tables that a class maps with JPA's or MyBatis-Plus's annotations."""

from collections.abc import Iterator

from dbjavagenix_tui.project.framework_code.annotations import (
    AnnotationReader,
    snake_case,
    unquoted,
)
from dbjavagenix_tui.project.framework_code.declarations import Arguments, Declaration, Reference
from dbjavagenix_tui.project.spring.plus import read_plus
from dbjavagenix_tui.project.spring.settings import Settings

_TYPE_ANNOTATIONS = frozenset({"Entity", "Table", "TableName", "SecondaryTable"})


class MappedTables:
    def __init__(self, reader: AnnotationReader, settings: Settings) -> None:
        self._argument = reader.argument
        self._plus = read_plus(settings)
        self._jpa_schema = settings.get("spring.jpa.properties.hibernate.default_schema") or ""

    def of(self, owner: Declaration) -> tuple[str, ...]:
        """Each as `name` or `schema.name`, without quotes. The class's own table is first."""
        if not owner.collections and _TYPE_ANNOTATIONS.isdisjoint(owner.annotations):
            return ()
        names = (
            f"{schema}.{name}" if schema and "." not in name else name
            for schema, name in (*self._of_plus(owner), *self._of_jpa(owner))
        )
        return tuple(dict.fromkeys(unquoted(name) for name in names))

    def _of_plus(self, owner: Declaration) -> Iterator[tuple[str, str]]:
        for arguments in owner.annotations.get("TableName", ()):
            stated = self._argument(owner, arguments, "value")
            prefixed = not stated or arguments.get("keepGlobalPrefix") == [(Reference("true"),)]
            prefix = self._plus.table_prefix if prefixed else ""
            schema = self._argument(owner, arguments, "schema") or self._plus.schema
            yield schema, prefix + (stated or snake_case(owner.name))

    def _of_jpa(self, owner: Declaration) -> Iterator[tuple[str, str]]:
        for arguments, default in self._jpa_annotations(owner):
            schema = self._argument(owner, arguments, "schema", "catalog") or self._jpa_schema
            stated = self._argument(owner, arguments, "name", "value")
            if stated:
                yield schema, stated
            # Boot's naming strategy turns a stated `UserRole` into `user_role`. Others keep it.
            if (name := snake_case(stated or default)) != stated.lower():
                yield schema, name

    def _jpa_annotations(self, owner: Declaration) -> Iterator[tuple[Arguments, str]]:
        """The arguments that describe each table, and the name that it has if they give none."""
        entity = self._argument(owner, owner.arguments("Entity"), "name") or owner.name
        table = self._argument(owner, owner.arguments("Table"), "name", "value") or entity
        if "Entity" in owner.annotations or "Table" in owner.annotations:
            yield owner.arguments("Table"), entity
        for arguments in owner.annotations.get("SecondaryTable", ()):
            yield arguments, ""
        for name, annotations in owner.collections.items():
            if "CollectionTable" in annotations or "ElementCollection" in annotations:
                stated = annotations.get("CollectionTable") or annotations.get("JoinTable", [{}])
                yield stated[0], f"{entity}_{name}"
            elif "mappedBy" not in annotations.get("ManyToMany", [{}])[0]:
                yield annotations.get("JoinTable", [{}])[0], f"{table}_{name}"
