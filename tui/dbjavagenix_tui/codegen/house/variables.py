"""What a learned template knows of a table. docs/house-style.md lists it."""

import re
from collections.abc import Mapping

from msgspec import Struct

from dbjavagenix_tui.codegen.house import bookkeeping
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.naming import Words
from dbjavagenix_tui.codegen.java.placeholders import CASES
from dbjavagenix_tui.codegen.model import EntityMapping, Property
from dbjavagenix_tui.codegen.model.house import Style
from dbjavagenix_tui.codegen.recipe.style import Operation
from dbjavagenix_tui.schema.model import Generation, Table

_JDBC = {
    "Long": "BIGINT",
    "Integer": "INTEGER",
    "Short": "SMALLINT",
    "Byte": "TINYINT",
    "Boolean": "BIT",
    "BigDecimal": "DECIMAL",
    "BigInteger": "BIGINT",
    "Double": "DOUBLE",
    "Float": "REAL",
    "LocalDate": "DATE",
    "LocalTime": "TIME",
    "byte[]": "VARBINARY",
    "String": "VARCHAR",
    "UUID": "OTHER",
}
_LONGEST_FILTERED = 255
_PROSE = re.compile(r"remark|description|note|comment|content|url|image|icon|avatar|logo")
_CODE = re.compile(r"(?:status|state|type|kind|category|flag|_id)$")
_SAME_AS = {
    Operation.DELETE: Operation.DELETE_MANY,
    Operation.DELETE_MANY: Operation.DELETE,
    Operation.PATCH: Operation.UPDATE,
    Operation.CREATE_MANY: Operation.CREATE,
}


class Name(Struct, frozen=True):
    pascal: str
    camel: str
    kebab: str
    snake: str
    upper: str
    lower: str
    words: str
    title: str
    variable: str


class Field(Struct, frozen=True, kw_only=True):
    name: str
    accessor: str
    constant: str
    type: str
    qualified_type: str
    kind: str
    jdbc: str
    column: str
    sql: str
    sql_string: str
    label: str
    length: int | None
    required: bool
    nullable: bool
    secret: bool
    read_only: bool
    renamed: bool
    """A library would not find the column from the field's name."""


def variables_of(
    entity: EntityMapping, route: str | None, area: str, style: Style
) -> dict[str, object]:
    words = naming.words_of(entity.label)
    prefix = naming.words_of(entity.table.name)[: -len(words)]
    full = (*prefix[-1:], *words) if prefix[:1] != words[:1] else words
    own = (
        p
        for p in entity.properties
        if not (p.key or p.tenant) and p.column.name.lower() not in style.shared
    )
    columns = [_field(each) for each in own]
    shown = [each for each in columns if not each.secret]
    operations = {
        *entity.wanted,
        *(each for each, twin in _SAME_AS.items() if twin in entity.wanted),
    }
    variables: dict[str, object] = {
        "name": _name(words, style),
        "names": _name(naming.plural(words), style),
        "full_name": _name(full, style),
        "full_names": _name(naming.plural(full), style),
        "title": title_of(entity.table) or entity.label,
        "area": area or style.area,
        "table": {
            "name": entity.table.name,
            "sql": entity.sql,
            "sql_string": _in_string(entity.sql),
        },
        "key": _field(entity.key[0], style.key_type),
        "columns": columns,
        "shown": shown,
        "written": [each for each in columns if not each.read_only],
        "filters": [each for each in shown if _is_filter(each, style)],
        "has": frozenset(each.column.name.lower() for each in entity.properties),
        "operations": frozenset(map(str, operations)),
    }
    return variables | {"route": route or filled(style.route, variables)}


def filled(pattern: str, variables: Mapping[str, object]) -> str:
    """For a path, a route or a constant, which may have names such as `{{ name.pascal }}`."""

    def value(found: re.Match[str]) -> str:
        owner: object = variables
        for name in found[1].split("."):
            owner = owner[name] if isinstance(owner, Mapping) else getattr(owner, name)
        return str(owner)

    return re.sub(r"\{\{ *([\w.]+) *\}\}", value, pattern)


def title_of(table: Table | None) -> str:
    return re.sub(r"(?<=..)(?:信息|管理)?表?$", "", _label(table.comment)) if table else ""


def _label(comment: str) -> str:
    """Its first words, with only what is plain text in a Java string, a comment and XML alike."""
    first = re.split(r"[(（:：;；,，\n]|\. ", comment.strip())[0]
    return " ".join(re.sub(r"[^\w .-]|--+", " ", first).split())


def _name(words: Words, style: Style) -> Name:
    cases = {case: spell(words) for case, spell in CASES.items()}
    variable = cases["camel"]
    is_free = naming.is_property_name(variable) and variable not in style.taken
    cases["lower"] = naming.package_name(words)
    return Name(**cases, title=cases["words"].title(), variable=variable + "Row" * (not is_free))


def _field(each: Property, key_type: str = "") -> Field:
    column, sql = each.column, each.column.type
    qualified = "java.lang.String" if sql.enum else each.type.qualified_name
    if key_type and (key_type, each.type.name) != ("java.lang.Integer", "Long"):
        qualified = key_type
    simple = qualified.rpartition(".")[2]
    kind = (
        "text" if simple == "String" else "time" if re.search("Date|Time|Inst", simple) else "other"
    )
    is_stamp = kind == "time" and bookkeeping.is_audit(column.name) and column.default is not None
    return Field(
        name=each.name,
        accessor=naming.accessor_of(each.name),
        constant=CASES["upper"](naming.words_of(each.name)),
        type=simple,
        qualified_type=qualified,
        kind=kind,
        jdbc=_JDBC.get(simple, "TIMESTAMP"),
        column=column.name,
        sql=each.sql,
        sql_string=_in_string(each.sql),
        label=_label(column.comment) or " ".join(naming.words_of(column.name)),
        length=sql.length if kind == "text" else None,
        required=each.required,
        nullable=column.nullable,
        secret=each.secret,
        read_only=each.read_only or is_stamp or column.generation is Generation.COMPUTED,
        renamed=re.sub(r"(?<=[a-z])(?=[A-Z])", "_", each.name).lower() != each.sql,
    )


def _in_string(sql: str) -> str:
    return sql.replace('"', '\\"')


def _is_filter(each: Field, style: Style) -> bool:
    if each.kind == "text":
        is_short = (each.length or 0) <= _LONGEST_FILTERED and not _PROSE.search(
            each.column.lower()
        )
        return "text" in style.filtered and is_short
    is_code = each.type == "Boolean" or _CODE.search(each.column.lower())
    return each.kind == "other" and "other" in style.filtered and bool(is_code)
