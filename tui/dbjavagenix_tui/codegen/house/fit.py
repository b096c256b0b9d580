"""Whether a style's templates suit a table, and what must be asked before they are used."""

import re
from collections.abc import Iterator

from dbjavagenix_tui.codegen.house import bookkeeping
from dbjavagenix_tui.codegen.java.naming import class_name, singular, words_of
from dbjavagenix_tui.codegen.mapping.column_meanings import is_right, marks_deleted
from dbjavagenix_tui.codegen.model import EntityMapping
from dbjavagenix_tui.codegen.model.house import Style
from dbjavagenix_tui.schema.model import Column, Table, TableKind

_KEY_TYPES = {
    "Long": "int|serial",
    "Integer": "int|serial",
    "String": "char|text",
    "UUID": "uuid|binary",
}
# A driver binds these only with a handler or a cast, which the feature's code does not have.
_SPECIAL = re.compile(
    r"array|jsonb|hstore|xml|inet|cidr|macaddr8?|interval|money|\w*range|geo\w+|point|ts(?:vector|query)"
)


def misfit(style: Style, table: Table) -> str:
    """Why its code would not work for the table. Empty if it would."""
    if table.kind is not TableKind.TABLE or len(table.primary_key) != 1:
        return "it is no table with a key of one column"
    columns = {each.name.lower(): each for each in table.columns}
    if odd := [n for n in (table.name, *columns) if not re.fullmatch(r"\w+", n)]:
        return f"the name {odd[0]} is not plain"
    key = columns.get(table.primary_key[0].lower())
    if key is None or (style.key_column and key.name.lower() != style.key_column):
        return f"its key is not named {style.key_column or table.primary_key[0]}"
    simple = style.key_type.rpartition(".")[2]
    if not re.search(_KEY_TYPES.get(simple, "^$"), key.type.name):
        return f"its key is no {simple}"
    if style.numbered_key and not (key.generated or key.default):
        return "the database does not number its key"
    if missing := [each for each in style.needs if each not in columns]:
        return f"it lacks {', '.join(missing)}"
    if unheeded := [each for each in style.without if each in columns]:
        return f"it has {unheeded[0]}, for which these templates have no code"
    own = [each for name, each in columns.items() if each is not key and name not in style.shared]
    if not own:
        return "it has no column of its own"
    if special := next(filter(_is_special, own), None):
        return f"its column {special.name} has the type {special.type.raw}"
    if style.one_word_names and (joined := next((e.name for e in own if "_" in e.name), "")):
        return f"MyBatis would not read {joined} without map-underscore-to-camel-case"
    rests = (table.name.removeprefix(each) for each in ("", *style.prefixes))
    name = class_name(singular(words_of(min(rests, key=len)) or ("table",)))
    if name in style.taken:
        return f"its code uses another class named {name}"
    return ""


def _is_special(column: Column) -> bool:
    is_named_enum = column.type.enum is not None and bool(column.type.enum.name)
    return is_named_enum or bool(_SPECIAL.fullmatch(column.type.name))


def doubts(style: Style, entity: EntityMapping, has_tenancy: bool) -> Iterator[tuple[str, str]]:
    """A word for each, and what could go wrong."""
    if style.doubts:
        yield "checks", f"the templates lack {'; '.join(style.doubts)}"
    # The question `scope` is asked about these.
    asked = {column for each in entity.scope.conditions for column in each.columns}
    for each in entity.properties:
        name = each.column.name.lower()
        if each.secret:
            yield name, f"{name} would be stored as it is sent, and an update may clear it"
        elif each.tenant and not (has_tenancy or name in style.scopes):
            yield name, f"the templates do not separate tenants by {name}"
        elif each.key or each.tenant or name in style.scopes or each.sql in asked:
            continue
        elif name in style.shared and name.startswith("create"):
            continue  # The department of its creator is a stamp.
        elif bookkeeping.is_scope(name) and not name.startswith("tenant"):
            yield name, f"the templates do not keep a caller to the rows of one {name}"
        elif name in style.shared:
            continue
        elif marks_deleted(name):
            yield name, f"the templates do not mark deleted rows by {name}, nor hide them"
        elif is_right(name):
            yield name, f"whoever may edit a row could set {name}"
