"""Resolves a PostgreSQL column's type: a domain to its base type, an array to its element type."""

from typing import NamedTuple

from msgspec.structs import replace

from dbjavagenix_tui.schema.catalog import Catalog, grouped
from dbjavagenix_tui.schema.model import EnumType, SqlType

_TYPES = """
SELECT t.oid, typname, nspname, format_type(t.oid, NULL), typtype = 'e', typbasetype, typtypmod,
       CASE WHEN typcategory = 'A' AND typstorage <> 'p' THEN typelem ELSE 0 END, typndims,
       typnotnull, pg_get_expr(typdefaultbin, 0)
FROM pg_type t JOIN pg_namespace n ON n.oid = typnamespace
"""
_LABELS = "SELECT enumtypid, enumlabel FROM pg_enum ORDER BY enumsortorder"
# How much larger than the declared length the stored modifier is.
_LENGTH_OFFSETS = {"varchar": 4, "bpchar": 4, "bit": 0, "varbit": 0, "vector": 0, "halfvec": 0}
_TIMES = {"time", "timetz", "timestamp", "timestamptz"}


class _Type(NamedTuple):
    name: str
    schema: str
    printed: str
    enum: bool
    base: int
    modifier: int
    element: int
    dimensions: int
    not_null: bool
    default: str | None


class Types:
    def __init__(self, catalog: Catalog) -> None:
        self._types = {oid: _Type(*facts) for oid, *facts in catalog.rows(_TYPES)}
        self._labels = grouped(catalog.rows(_LABELS), 1)
        self._resolved: dict[tuple[int, int, int], SqlType] = {}

    def resolve(self, oid: int, modifier: int, raw: str, dimensions: int) -> SqlType:
        key = (oid, modifier, dimensions)
        if key not in self._resolved:
            self._resolved[key] = self._describe(oid, modifier, raw, dimensions)
        return self._resolved[key]

    def domain_rules(self, oid: int) -> tuple[bool, str | None]:
        """Whether the type forbids NULL, and its default. A domain copies its base's default."""
        found = self._types[oid]
        return found.not_null or bool(
            found.base and self.domain_rules(found.base)[0]
        ), found.default

    def _describe(self, oid: int, modifier: int, raw: str, dimensions: int) -> SqlType:
        found = self._types[oid]
        if found.base:
            printed = self._types[found.base].printed
            base = self._describe(found.base, found.modifier, printed, found.dimensions)
            return replace(base, raw=raw, domain=found.printed)
        if found.element:
            element = self._describe(found.element, modifier, raw.removesuffix("[]"), 0)
            return SqlType(raw, "array", element=element, dimensions=max(dimensions, 1))
        schema = "" if found.schema == "pg_catalog" else found.schema
        if found.enum:
            labels = tuple(label for (label,) in self._labels[oid,])
            return SqlType(raw, "enum", enum=EnumType(labels, found.name, schema), schema=schema)
        return _with_modifier(SqlType(raw, found.name, schema=schema), modifier)


def _with_modifier(plain: SqlType, modifier: int) -> SqlType:
    if modifier < 0:
        return plain
    if plain.name in _LENGTH_OFFSETS:
        return replace(plain, length=modifier - _LENGTH_OFFSETS[plain.name])
    if plain.name == "numeric":
        # The precision is in the high half, and the scale is a signed number in the low 11 bits.
        packed = modifier - 4
        return replace(plain, precision=packed >> 16, scale=((packed & 0x7FF) ^ 0x400) - 0x400)
    return replace(plain, precision=modifier) if plain.name in _TIMES else plain
