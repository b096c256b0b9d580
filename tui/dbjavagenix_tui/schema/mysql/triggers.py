"""Reads which columns MySQL's and MariaDB's BEFORE triggers assign."""

from collections.abc import Iterator

from dbjavagenix_tui.schema.catalog import Catalog, Draft, Record
from dbjavagenix_tui.schema.tokens import Tokens, into_columns, new_column, split, syntax, tokenize

# Without the TRIGGER privilege there is no row, or no statement in it.
_TRIGGERS = """
SELECT event_object_schema, event_object_table, event_manipulation, action_statement
FROM information_schema.triggers
WHERE event_object_schema IN %(schemas)s AND action_timing = 'BEFORE'
"""
_COMMENT = r"(?:--(?=\s)|#)[^\n]*|/\*M?!\d*|/\*.*?\*/"
_NAME = "`(?:[^`]|``)*`"
# The catalog prints strings with their backslash escapes resolved. MariaDB doubles a quote inside.
_MARIADB = syntax(_COMMENT, "'(?:[^']|'')*'" + '|"(?:[^"]|"")*"', _NAME)
# MySQL does not, and prints 'it's'. So a string starts only where a value can, and does not end
# at a quote that a letter or another quote follows.
_MYSQL = syntax(
    _COMMENT,
    r"""(?:(?<=[\s(,=<>+*/|@-])|(?<=\.)(?="))(?:_\w+|[nNxXbB])?"""
    r"""(?P<quote>['"])(?:(?!(?P=quote)).|(?P=quote)(?=\w|(?P=quote)))*(?P=quote)""",
    _NAME,
)


def add_triggers(
    catalog: Catalog, drafts: dict[Record, Draft], schemas: list[str], mariadb: bool
) -> None:
    for schema, table, events, source in catalog.rows(_TRIGGERS, schemas=schemas):
        if source and (draft := drafts.get((schema, table))):
            if mariadb:
                tokens = tokenize(source, _MARIADB)
            else:
                tokens = tokenize(_with_names_repaired(source, draft), _MYSQL)
            for event in events.split(","):
                draft.mark_assigned(event, set(assigned_columns(tokens)), str.lower)


def _with_names_repaired(source: str, draft: Draft) -> str:
    """MySQL prints the name a`b as `aa`bb`."""
    for name in (column.name for column in draft.columns):
        for quote in {"`", '"'}.intersection(name):
            printed = quote + name[0] + name + name[-1] + quote
            source = source.replace(printed, f"`{name.replace('`', '``')}`")
    return source


def assigned_columns(tokens: Tokens) -> Iterator[str]:
    for statement in split(tokens, ";"):
        yield from into_columns(statement)
        for index, token in enumerate(statement):
            if token == "set":
                items = split(statement[index + 1 :], ",")
                yield from (new_column(item) for item in items if item[3:4] == ["="])
            elif token == ":=":  # After SET, or alone in MariaDB's Oracle mode.
                yield new_column(statement[max(index - 3, 0) : index])
