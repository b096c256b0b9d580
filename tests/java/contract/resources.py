"""What the contract promises for each table, worked out from the catalog and the reports."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from urllib.parse import quote

import msgspec
from msgspec.structs import replace as replace_struct

from dbjavagenix_tui.schema.model import Column, Engine, Generation, Table, TableKind
from tests.java.contract.kinds import Kind, address, kind_of, path_safe
from tests.java.contract.pinned import Pinned


@dataclass(frozen=True)
class Hints:
    """What a catalog does not say. Columns are written `table.column`, or `*.column`."""

    values: dict[str, Callable] = field(default_factory=dict)
    """Makes values that pass a CHECK or fit a partition."""
    triggered: tuple[str, ...] = ()
    """A trigger overwrites what is sent."""
    secrets: tuple[str, ...] = ()
    """Every other column must come back."""


@dataclass(frozen=True)
class Field:
    column: Column
    name: str
    """Its JSON key."""
    kind: Kind
    writable: bool
    required: bool
    """A POST without it is refused."""
    secret: bool
    triggered: bool
    as_string: bool
    """An id that goes out in quotes."""
    is_id: bool = False
    """It does so anyway where JavaScript would round it."""
    owned: Callable | None = None
    """For a column that the server sets, what makes the value of a row that SQL inserts."""
    embedded: bool = False
    """It is JSON, and no string, in requests and responses."""
    large: bool = False
    """Only a single row has it, and only if it is not null."""

    def sent(self, value):
        return json.loads(value) if self.embedded and value is not None else value


@dataclass(frozen=True)
class Relation:
    """As the recipe has it."""

    name: str
    kind: str
    target: str
    columns: list[str]
    through: str = ""
    target_columns: list[str] = field(default_factory=list)
    on_delete: str = ""


@dataclass(frozen=True)
class Resource:
    """A table and its route. A row is a dict from column name to value."""

    table: Table
    route: str | None
    key: tuple[Field, ...]
    fields: tuple[Field, ...]
    """The columns whose values the contract speaks of."""
    open_names: frozenset[str]
    """JSON keys that a response may or may not have."""
    relations: tuple[Relation, ...] = ()
    live: tuple[str, str] | None = None
    """The soft-delete column, and its value in a row that is not deleted."""
    version: str | None = None
    """The column that counts versions."""

    def related(self, kind):
        return [each for each in self.relations if each.kind == kind]

    def foreign_key(self, columns):
        return next((key for key in self.table.foreign_keys if list(key.columns) == columns), None)

    def referred(self, columns, target):
        """Pairs each of these columns with the one of `target` that it refers to."""
        key = self.foreign_key(columns)
        return zip(columns, key.target_columns if key else target.table.primary_key, strict=True)

    def field(self, column):
        return next(each for each in self.fields if each.column.name == column)

    @property
    def is_view(self):
        return self.table.kind is TableKind.VIEW

    @property
    def visible(self):
        return [field for field in self.fields if not field.secret]

    @property
    def updatable(self):
        return [field for field in self.fields if field.writable and field not in self.key]

    @property
    def unique_columns(self):
        """The key's columns, then those of each other unique index."""
        indexes = [index.columns for index in self.table.indexes if index.unique]
        return [tuple(field.column.name for field in self.key), *indexes]

    def key_of(self, row):
        return tuple(row[field.column.name] for field in self.key)

    def path(self, row):
        segments = (quote(as_parameter(value), safe="") for value in self.key_of(row))
        return "/".join([self.route, *segments])

    def body(self, row):
        """The row as a request."""
        sent = [field for field in self.fields if field.writable and field.column.name in row]
        return {field.name: field.sent(row[field.column.name]) for field in sent}

    def parse(self, body, listed=False):
        """A response as a row, once its keys and JSON types are found right."""
        fields = [each for each in self.visible if not (listed and each.large)]
        wanted = {each.name for each in fields if not each.large or each.name in body}
        kinds = ("reference",) if listed else ("reference", "children", "links")
        wanted |= {each.name for each in self.relations if each.kind in kinds}
        assert set(body) - self.open_names == wanted, f"keys {list(body)}, not {sorted(wanted)}"
        row = {}
        for each in fields:
            value = body.get(each.name)
            if each.embedded and value is not None:
                assert not isinstance(value, str), f"{each.name} is the string {value!r}"
                value = json.dumps(value)
            wide = each.is_id and each.kind.name == "integer" and abs(int(value or 0)) >= 2**53
            json_type = str if each.as_string or wide else each.kind.json_type
            assert value is None or isinstance(value, json_type), f"{each.name} is {value!r}"
            row[each.column.name] = None if value is None else each.kind.read(value)
        return row

    def shown(self, row, listed=False):
        """A stored row without its secrets."""
        fields = (each for each in self.visible if not (listed and each.large))
        return {field.column.name: row[field.column.name] for field in fields}


def as_parameter(value):
    """A value as it stands in a path or a query."""
    return str(value).lower() if isinstance(value, bool) else str(msgspec.to_builtins(value))


def natural_key(table):
    """The columns that address a row, if any do."""
    if table.primary_key or table.kind is TableKind.VIEW:
        return table.primary_key
    not_null = {column.name for column in table.columns if not column.nullable}
    usable = (index.columns for index in table.indexes if index.unique and not index.partial)
    return next((columns for columns in usable if not_null.issuperset(columns)), ())


def resources(schema, generated, inspected, hints, ids_as_strings, recipe):
    """A Resource for each table id."""
    routes = {(t["schema"], t["name"]): t["route"] for t in generated["tables"]}
    described = {(t["schema"], t["name"]): t["columns"] for t in inspected["tables"]}
    found = {}
    for table in schema.tables:
        pinned = Pinned(recipe, table)
        table = replace_struct(table, primary_key=pinned.key)
        columns = {column["name"]: column for column in described[table.schema, table.name]}
        fields, open_names = [], set()
        for column in table.columns:
            java = columns[column.name]
            made = _field(schema.engine, table, column, java["java_name"], hints)
            if made:
                quoted = ids_as_strings and java["java_type"] == "Long" and _is_id(table, column)
                made = replace(made, as_string=quoted, is_id=_is_id(table, column))
                fields.append(_as_pinned(made, pinned))
            else:
                open_names.add(java["java_name"])
        by_column = {field.column.name: field for field in fields}
        found[table.id] = Resource(
            table,
            routes.get((table.schema, table.name)),
            tuple(by_column[name] for name in natural_key(table)),
            tuple(fields),
            frozenset(open_names),
            tuple(Relation(name, **each) for name, each in pinned.relations.items()),
            pinned.live,
            pinned.version,
        )
    return found


def _as_pinned(made, pinned):
    column = made.column
    sized = "binary" in column.type.name or column.type.name == "tinyblob"
    large = made.kind.name == "binary" and not sized and column.name not in pinned.key
    made = replace(made, embedded=made.kind.name == "json", large=large)
    if pinned.is_enum(column.name):
        made = replace(made, kind=replace(made.kind, name="enum"))
    if column.name in pinned.fixed:
        owned = lambda n: pinned.fixed[column.name]  # noqa: E731
    elif pinned.is_set_by_server(column.name):
        owned = made.kind.make if column.generation is Generation.NONE else None
    else:
        return made
    return replace(made, writable=False, required=False, triggered=True, owned=owned)


def _is_id(table, column):
    in_foreign_key = any(column.name in key.columns for key in table.foreign_keys)
    named = re.search("(^|[_ ])(id|ID)$|[a-z]Id$", column.name)
    return in_foreign_key or column.name in natural_key(table) or bool(named)


def _field(engine, table, column, name, hints):
    kind = kind_of(column.type, engine)
    if kind is None:
        return None
    spellings = {f"{table.id}.{column.name}", f"*.{column.name}"}
    in_key = column.name in natural_key(table)
    if in_key:
        kind = path_safe(kind, column.type)
    if kind.name == "text" and re.search("(?i)(^|_)e_?mail$", column.name):
        kind = address(kind, column.type, in_key)
    for spelling in spellings & hints.values.keys():
        kind = replace(kind, make=hints.values[spelling])
    writable = bool(kind.make) and column.generation is Generation.NONE and not column.on_update
    if in_key:
        required = column.default is None or engine is not Engine.POSTGRESQL
    else:
        required = column.default is None and not column.nullable
    return Field(
        column,
        name,
        kind,
        writable=writable,
        required=writable and required,
        secret=not spellings.isdisjoint(hints.secrets),
        triggered=not spellings.isdisjoint(hints.triggered),
        as_string=False,
    )
