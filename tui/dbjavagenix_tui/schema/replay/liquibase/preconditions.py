"""Answers a change set's preconditions from the schema so far."""

from collections.abc import Callable, Collection

from dbjavagenix_tui.schema.replay.liquibase.columns import Spelling
from dbjavagenix_tui.schema.replay.liquibase.filters import is_for, names_in
from dbjavagenix_tui.schema.replay.liquibase.formats import Node
from dbjavagenix_tui.schema.replay.questions import Row, UndecidedError, literal

Applied = Collection[tuple[str, str]]
"""The ids and authors of the change sets so far."""


def holds(node: Node, sql: Spelling, applied: Applied) -> bool:
    """Raises UndecidedError, with the precondition's name, where only a server could tell."""
    name = node.name.lower()
    if name in ("preconditions", "and", "or", "not"):
        parts = (each for each in node.children if not each.name.startswith("on"))
        answers = (holds(each, sql, applied) for each in parts)
        return all(answers) if name in ("preconditions", "and") else any(answers) == (name == "or")
    if name == "changesetexecuted":
        return (node.get("id"), node.get("author")) in applied
    try:
        if name not in _QUESTIONS:
            raise UndecidedError
        return bool(_QUESTIONS[name](node, sql))
    except UndecidedError as error:
        raise UndecidedError(node.name) from error


def _lowered(rows: list[Row]) -> list[Row]:
    return [tuple(str(each).lower() for each in row) for row in rows]


def _has_column(node: Node, sql: Spelling) -> bool:
    rows = _lowered(sql.find("columns", "column_name", node, "tableName"))
    return (node.need("columnName").lower(),) in rows


def _has_key(node: Node, sql: Spelling, kind: str, name: str, table: str = "tableName") -> bool:
    names = [each.lower() for each in sql.constraints(node, kind, table)]
    if wanted := node.get(name).lower():
        return wanted in names or (sql.mysql and kind == "PRIMARY KEY" and bool(names))
    if not (columns := names_in(node.get("columnNames"))):
        return bool(names)
    rows = _lowered(sql.find("key_column_usage", "constraint_name, column_name", node, table))
    return any(columns == [column for key, column in rows if key == each] for each in names)


def _has_unique(node: Node, sql: Spelling) -> bool:
    found = _has_key(node, sql, "UNIQUE", "constraintName")
    if found and sql.mysql:
        raise UndecidedError  # There, Liquibase may miss one that exists.
    return found


def _has_index(node: Node, sql: Spelling) -> bool:
    view, column = ("statistics", "index_name") if sql.mysql else ("pg_indexes", "indexname")
    if name := node.get("indexName"):
        return (name.lower(),) in _lowered(sql.find(view, column, node, "tableName"))
    rows = _lowered(sql.find(view, f"{column}, column_name", node, "tableName"))
    columns = names_in(node.need("columnNames"))
    return any(columns == [own for key, own in rows if key == each] for each, _ in rows)


def _has_sequence(node: Node, sql: Spelling) -> object:
    name = literal(sql.placed(node, "sequenceName").replace("`", ""))
    return not sql.mysql and sql.ask(f"SELECT to_regclass({name})")[0][0]


def _has_result(node: Node, sql: Spelling) -> bool:
    rows = sql.ask((node.get("sql") or node.text).strip().removesuffix(";"))
    if len(rows) != 1:
        raise UndecidedError  # For Liquibase that is an error, and no failure.
    expected = node.get("expectedResult")
    truths = {"t": "1", "true": "1", "f": "0", "false": "0"}
    return str(rows[0][0]) in (expected, truths.get(expected.lower()))


_QUESTIONS: dict[str, Callable[[Node, Spelling], object]] = {
    "dbms": lambda node, sql: is_for(node.need("type"), sql.files),
    "tableexists": lambda node, sql: sql.find(
        "tables", "1", node, "tableName", table_type="BASE TABLE"
    ),
    "viewexists": lambda node, sql: sql.find("views", "1", node, "viewName"),
    "columnexists": _has_column,
    "indexexists": _has_index,
    "sequenceexists": _has_sequence,
    "primarykeyexists": lambda node, sql: _has_key(node, sql, "PRIMARY KEY", "primaryKeyName"),
    "uniqueconstraintexists": _has_unique,
    "foreignkeyconstraintexists": lambda node, sql: _has_key(
        node, sql, "FOREIGN KEY", "foreignKeyName", "foreignKeyTableName"
    ),
    "sqlcheck": _has_result,
}
