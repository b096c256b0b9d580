"""Each of Liquibase's changes as SQL."""

from collections.abc import Callable, Iterator

from dbjavagenix_tui.schema.replay.liquibase.columns import Spelling, rules_of
from dbjavagenix_tui.schema.replay.liquibase.formats import Node
from dbjavagenix_tui.schema.replay.log import UnclearError
from dbjavagenix_tui.schema.replay.model import listed

Statements = Iterator[str]

# These cannot change a table's shape.
IDLE = listed(
    "insert, update, delete, loadData, loadUpdateData, tagDatabase, output, empty, "
    "alterSequence, dropProcedure"
)


def statements_of(change: Node, sql: Spelling) -> Statements:
    if change.name not in CHANGES:
        raise UnclearError(f"what {change.name} does to the tables is not known")
    return CHANGES[change.name](change, sql)


def _alter(change: Node, sql: Spelling, clause: str, key: str = "tableName") -> Statements:
    yield f"ALTER TABLE {sql.placed(change, key)} {clause}"


def _named(sql: Spelling, name: str) -> str:
    return f"CONSTRAINT {sql.name(name)} " if name else ""


def _column(change: Node, sql: Spelling) -> str:
    return sql.name(change.need("columnName"))


def _typed(change: Node, sql: Spelling, key: str = "columnDataType") -> str:
    return f"{_column(change, sql)} {sql.type(change.need(key)).sql}"


def _keys(columns: list[Node], sql: Spelling) -> Statements:
    """Those that are written inside the columns. Columns that share a name share a key."""
    pairs = [(sql.name(each.need("name")), rules_of(each)) for each in columns]
    if primary := [(name, rules) for name, rules in pairs if rules.is_on("primaryKey")]:
        own = next(filter(None, (rules.get("primaryKeyName") for _, rules in primary)), "")
        yield f"{_named(sql, own)}PRIMARY KEY ({', '.join(name for name, _ in primary)})"
    unique: dict[tuple[str, str], list[str]] = {}
    for name, rules in pairs:
        target = rules.get("references")
        if not target and rules.get("referencedTableName") and rules.get("referencedColumnNames"):
            others = sql.names(rules.get("referencedColumnNames"))
            target = f"{sql.placed(rules, 'referencedTableName')} ({others})"
        if target:
            action = " ON DELETE CASCADE" * rules.is_on("deleteCascade")
            own = _named(sql, rules.get("foreignKeyName"))
            yield f"{own}FOREIGN KEY ({name}) REFERENCES {target}{action}"
        if rules.is_on("unique"):
            own = rules.get("uniqueConstraintName")
            unique.setdefault((own, "" if own else name), []).append(name)
    for (own, _), names in unique.items():
        yield f"{_named(sql, own)}UNIQUE ({', '.join(names)})"


def _remarks(change: Node, sql: Spelling) -> Statements:
    for column in change.all("column"):
        if not sql.mysql and (text := column.get("remarks")):
            place = f"{sql.placed(change)}.{sql.name(column.need('name'))}"
            yield f"COMMENT ON COLUMN {place} IS {sql.text(text)}"


def _create_table(change: Node, sql: Spelling) -> Statements:
    columns, optional = change.all("column"), "IF NOT EXISTS " * change.is_on("ifNotExists")
    parts = [*map(sql.column, columns), *_keys(columns, sql)]
    yield f"CREATE TABLE {optional}{sql.placed(change)} ({', '.join(parts)})"
    if change.get("remarks"):
        yield from _set_table_remarks(change, sql)
    yield from _remarks(change, sql)


def _add_column(change: Node, sql: Spelling) -> Statements:
    for column in change.all("column"):
        after = column.get("afterColumn") if sql.mysql or sql.h2 else ""
        place = f" AFTER {sql.name(after)}" if after else ""
        yield from _alter(change, sql, f"ADD {sql.column(column)}{place}")
    for key in _keys(change.all("column"), sql):
        yield from _alter(change, sql, f"ADD {key}")
    yield from _remarks(change, sql)


def _drop_column(change: Node, sql: Spelling) -> Statements:
    names = [each.need("name") for each in change.all("column")] or [change.need("columnName")]
    for name in names:
        yield from _alter(change, sql, f"DROP COLUMN {sql.name(name)}")


def _rename_column(change: Node, sql: Spelling) -> Statements:
    old, new = (sql.name(change.need(f"{age}ColumnName")) for age in ("old", "new"))
    if sql.mysql and (written := change.get("columnDataType")):
        remarks = f" COMMENT {sql.text(change.get('remarks'))}" * bool(change.get("remarks"))
        return _alter(change, sql, f"CHANGE {old} {new} {sql.type(written).sql}{remarks}")
    return _alter(change, sql, f"RENAME COLUMN {old} TO {new}")


def _modify_type(change: Node, sql: Spelling) -> Statements:
    if sql.mysql:
        return _alter(change, sql, f"MODIFY {_typed(change, sql, 'newDataType')}")
    of = sql.type(change.need("newDataType")).sql
    verb = "" if sql.h2 else "SET DATA TYPE"
    return _alter(change, sql, f"ALTER COLUMN {_column(change, sql)} {verb} {of}")


def _modify_column(change: Node, sql: Spelling) -> Statements:
    """Of the extension liquibase-modify-column."""
    for column in change.all("column"):
        name, of = sql.name(column.need("name")), sql.type(column.need("type")).sql
        clause = f"ALTER COLUMN {name} SET DATA TYPE {of}"
        yield from _alter(change, sql, f"MODIFY {sql.column(column)}" if sql.mysql else clause)


def _set_nullable(change: Node, sql: Spelling) -> Statements:
    adds = change.name.startswith("add")
    if sql.mysql:
        return _alter(change, sql, f"MODIFY {_typed(change, sql)} {'NOT ' * adds}NULL")
    action = "SET" if adds else "DROP"
    return _alter(change, sql, f"ALTER COLUMN {_column(change, sql)} {action} NOT NULL")


def _set_default(change: Node, sql: Spelling) -> Statements:
    value = sql.default(change, sql.type(change.get("columnDataType")))
    action = f"SET DEFAULT {value}" if value else "DROP DEFAULT"
    yield from _alter(change, sql, f"ALTER COLUMN {_column(change, sql)} {action}")


def _add_auto_increment(change: Node, sql: Spelling) -> Statements:
    if sql.mysql or sql.h2:
        yield from _alter(change, sql, f"MODIFY {_typed(change, sql)} {sql.identity(change)}")
        return
    column = _column(change, sql)
    name = f"{change.need('tableName')}_{change.need('columnName')}_seq".lower()
    place = ".".join(map(sql.name, filter(None, (sql.schema(change, "tableName"), name))))
    yield f"CREATE SEQUENCE {place} OWNED BY {sql.placed(change)}.{column}"
    default = f"ALTER {column} SET DEFAULT nextval({sql.text(place)})"
    yield from _alter(change, sql, f"ALTER {column} SET NOT NULL, {default}")


def _add_key(change: Node, sql: Spelling) -> Statements:
    kind = "PRIMARY KEY" if change.name == "addPrimaryKey" else "UNIQUE"
    name, columns = _named(sql, change.get("constraintName")), change.need("columnNames")
    index = change.get("forIndexName") if not (sql.mysql or sql.h2) else ""
    over = f"USING INDEX {sql.name(index)}" if index else f"({sql.names(columns)})"
    return _alter(change, sql, f"ADD {name}{kind} {over}")


def _drop_primary_key(change: Node, sql: Spelling) -> Statements:
    if sql.mysql or sql.h2:
        return _alter(change, sql, "DROP PRIMARY KEY")
    name = change.get("constraintName") or "".join(sql.constraints(change, "PRIMARY KEY"))
    return _alter(change, sql, f"DROP CONSTRAINT {sql.name(name)}")


def _drop_unique(change: Node, sql: Spelling) -> Statements:
    kind = "KEY" if sql.mysql else "CONSTRAINT"
    return _alter(change, sql, f"DROP {kind} {sql.name(change.need('constraintName'))}")


def _add_foreign_key(change: Node, sql: Spelling) -> Statements:
    own, others = (sql.names(change.need(f"{side}ColumnNames")) for side in ("base", "referenced"))
    cascades = change.get("onDelete").upper() == "CASCADE" or change.is_on("deleteCascade")
    clause = (
        f"ADD {_named(sql, change.get('constraintName'))}FOREIGN KEY ({own}) REFERENCES "
        f"{sql.placed(change, 'referencedTableName')} ({others}){' ON DELETE CASCADE' * cascades}"
    )
    return _alter(change, sql, clause, "baseTableName")


def _drop_foreign_keys(change: Node, sql: Spelling) -> Statements:
    is_all, kind = change.name.startswith("dropAll"), "FOREIGN KEY" if sql.mysql else "CONSTRAINT"
    every = sql.constraints(change, "FOREIGN KEY", "baseTableName") if is_all else None
    for name in [change.need("constraintName")] if every is None else every:
        yield from _alter(change, sql, f"DROP {kind} {sql.name(name)}", "baseTableName")


def _create_index(change: Node, sql: Spelling) -> Statements:
    parts = (
        name if each.is_on("computed", "(" in name) else sql.names(name)
        for each in change.all("column")
        for name in [each.need("name")]
    )
    name = sql.name(change.get("indexName")) if change.get("indexName") else ""
    kind = "UNIQUE INDEX" if change.is_on("unique") else "INDEX"
    yield f"CREATE {kind} {name} ON {sql.placed(change)} ({', '.join(parts)})"


def _drop_index(change: Node, sql: Spelling) -> Statements:
    if sql.mysql:
        yield f"DROP INDEX {sql.name(change.need('indexName'))} ON {sql.placed(change)}"
    else:
        yield f"DROP INDEX {sql.placed(change, 'indexName')}"


def _set_table_remarks(change: Node, sql: Spelling) -> Statements:
    text = sql.text(change.get("remarks"))
    if sql.mysql:
        yield from _alter(change, sql, f"COMMENT = {text}")
    else:
        yield f"COMMENT ON TABLE {sql.placed(change)} IS {text}"


def _set_column_remarks(change: Node, sql: Spelling) -> Statements:
    text = sql.text(change.get("remarks"))
    if sql.mysql:
        yield from _alter(change, sql, f"MODIFY {_typed(change, sql)} COMMENT {text}")
    else:
        yield f"COMMENT ON COLUMN {sql.placed(change)}.{_column(change, sql)} IS {text}"


def _create_view(change: Node, sql: Spelling) -> Statements:
    query, view = change.get("selectQuery") or change.text, sql.placed(change, "viewName")
    if change.is_on("replaceIfExists"):
        yield f"DROP VIEW IF EXISTS {view}"
    yield query if change.is_on("fullDefinition") else f"CREATE VIEW {view} AS {query}"
    if change.get("remarks") and not sql.mysql:
        yield f"COMMENT ON VIEW {view} IS {sql.text(change.get('remarks'))}"


def _create_sequence(change: Node, sql: Spelling) -> Statements:
    if not sql.mysql:
        yield f"CREATE SEQUENCE IF NOT EXISTS {sql.placed(change, 'sequenceName')}"


def _drop(change: Node, sql: Spelling) -> Statements:
    kind = change.name.removeprefix("drop").lower()
    optional = "IF EXISTS " * change.is_on("ifExists")
    cascade = " CASCADE" * (kind == "sequence" or change.is_on("cascadeConstraints"))
    if not (sql.mysql and kind == "sequence"):
        yield f"DROP {kind} {optional}{sql.placed(change, f'{kind}Name')}{cascade}"


def _rename(change: Node, sql: Spelling) -> Statements:
    kind = change.name.removeprefix("rename")
    old, new = sql.placed(change, f"old{kind}Name"), f"new{kind}Name"
    if not sql.mysql:
        yield f"ALTER {kind} {old} RENAME TO {sql.name(change.need(new))}"
    elif kind != "Sequence":
        yield f"RENAME TABLE {old} TO {sql.placed(change, new)}"


CHANGES: dict[str, Callable[[Node, Spelling], Statements]] = {
    "createTable": _create_table,
    "addColumn": _add_column,
    "dropColumn": _drop_column,
    "renameColumn": _rename_column,
    "modifyDataType": _modify_type,
    "modifyColumn": _modify_column,
    **dict.fromkeys(("addNotNullConstraint", "dropNotNullConstraint"), _set_nullable),
    **dict.fromkeys(("addDefaultValue", "dropDefaultValue"), _set_default),
    "addAutoIncrement": _add_auto_increment,
    **dict.fromkeys(("addPrimaryKey", "addUniqueConstraint"), _add_key),
    "dropPrimaryKey": _drop_primary_key,
    "dropUniqueConstraint": _drop_unique,
    "addForeignKeyConstraint": _add_foreign_key,
    **dict.fromkeys(
        ("dropForeignKeyConstraint", "dropAllForeignKeyConstraints"), _drop_foreign_keys
    ),
    "createIndex": _create_index,
    "dropIndex": _drop_index,
    "setTableRemarks": _set_table_remarks,
    "setColumnRemarks": _set_column_remarks,
    "createView": _create_view,
    "createSequence": _create_sequence,
    **dict.fromkeys(("dropTable", "dropView", "dropSequence"), _drop),
    **dict.fromkeys(("renameTable", "renameView", "renameSequence"), _rename),
}
