"""Names, types and defaults, spelled as Liquibase spells them for an engine."""

import re
from collections.abc import Callable

from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.schema.replay.h2.names import Names
from dbjavagenix_tui.schema.replay.liquibase.formats import Node
from dbjavagenix_tui.schema.replay.liquibase.types import ColumnType, column_type
from dbjavagenix_tui.schema.replay.model import SqlFiles
from dbjavagenix_tui.schema.replay.questions import Row, literal

_NOW = re.compile(r"current_(?:timestamp|datetime)(\(\d\))?.*|now\(\)", re.IGNORECASE | re.DOTALL)
_KINDS = ("", "Numeric", "Boolean", "Date", "Computed", "SequenceNext")


class Spelling:
    def __init__(self, files: SqlFiles, quotes_all: bool, ask: Callable[[str], list[Row]]) -> None:
        """`ask` answers a query of the catalog, as the schema stands."""
        self.files, self._quotes_all, self.ask = files, quotes_all, ask
        self.engine = files.product.engine
        self.mysql, self.h2 = self.engine is Engine.MYSQL, self.engine is Engine.H2

    def stored(self, name: str) -> str:
        """As the catalog will have it. On PostgreSQL, Liquibase quotes a name in mixed case."""
        if self.h2 and self._is_bare(name):
            return name.upper() if Names(self.files.h2).uppers else name
        kept = self.mysql or self.h2 or self._quotes_all or name != name.upper()
        return name if kept else name.lower()

    def _is_bare(self, name: str) -> bool:
        return not self._quotes_all and re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) is not None

    def name(self, name: str) -> str:
        """In backticks, H2 folds a name as it folds a bare one."""
        mark = "`" if self.mysql or (self.h2 and self._is_bare(name)) else '"'
        return mark + self.stored(name).replace(mark, mark * 2) + mark

    def names(self, listed: str) -> str:
        found = (re.fullmatch(r"(?is)\s*(.*?)(\s+(?:asc|desc))?\s*", e) for e in listed.split(","))
        return ", ".join(self.name(each[1]) + (each[2] or "") for each in found if each)

    def schema(self, node: Node, key: str) -> str:
        """Of what `key` names, such as `baseTableName`. Empty for the usual one."""
        start = key.removesuffix("Name") if key.startswith(("base", "referenced")) else ""
        own = node.get(f"{start}SchemaName", *[f"{start}CatalogName"] * self.mysql)
        return own or self.files.liquibase.schema

    def placed(self, node: Node, key: str = "tableName") -> str:
        return ".".join(map(self.name, filter(None, (self.schema(node, key), node.need(key)))))

    def find(self, view: str, wanted: str, node: Node, key: str, **others: str) -> list[Row]:
        """The rows of a view of the catalog for the table that `key` names, or for any."""
        schema = self.stored(self.schema(node, key))
        tests = {
            "schemaname" if view == "pg_indexes" else "table_schema": schema,
            "tablename" if view == "pg_indexes" else "table_name": self.stored(node.get(key)),
            **others,
        }
        where = [f"{name} = {literal(value)}" for name, value in tests.items() if value]
        if not schema:
            where.append(
                f"{next(iter(tests))} = {'database' if self.mysql else 'current_schema'}()"
            )
        place = view if view == "pg_indexes" else f"information_schema.{view}"
        return self.ask(f"SELECT {wanted} FROM {place} WHERE {' AND '.join(where)}")

    def constraints(self, node: Node, kind: str, key: str = "tableName") -> list[str]:
        rows = self.find("table_constraints", "constraint_name", node, key, constraint_type=kind)
        return [str(name) for (name,) in rows]

    def text(self, text: str) -> str:
        return literal(text.replace("\\", "\\\\") if self.mysql else text)

    def type(self, written: str) -> ColumnType:
        return column_type(written, self.files)

    def default(self, node: Node, of: ColumnType) -> str:
        """Empty if the node gives none."""
        given = [(kind, each) for kind in _KINDS for each in node.all(f"defaultValue{kind}")]
        if not given:
            return ""
        kind, value = given[0][0], given[0][1].text
        if kind == "SequenceNext":
            name = self.name(value)
            return f"NEXT VALUE FOR {name}" if self.h2 else f"nextval({literal(name)})"
        if (now := _NOW.fullmatch(value)) and (kind or re.match("(?i)date|time", of.sql)):
            return f"NOW{now[1] or '()'}" if self.mysql else "NOW()"
        if kind == "Date" and re.match(r"\d+[-:]", value):
            return literal(value.replace("T", " "))
        truth = {"true": "TRUE", "1": "TRUE", "false": "FALSE", "0": "FALSE"}.get(value.lower())
        if truth and (kind == "Boolean" or of.is_boolean):
            return str(int(truth == "TRUE")) if self.mysql or of.is_number else truth
        is_bare = kind or value.lower() == "null" or (of.is_number and value)
        return value if is_bare else self.text(value)

    def identity(self, node: Node) -> str:
        if self.mysql:
            return "AUTO_INCREMENT"
        return f"GENERATED {node.get('generationType') or 'BY DEFAULT'} AS IDENTITY"

    def column(self, node: Node) -> str:
        """Its definition, without its keys."""
        of, rules = self.type(node.need("type")), rules_of(node)
        name = node.need("name")
        words = [name if node.is_on("computed") else self.name(name), of.sql]
        if of.is_serial or node.is_on("autoIncrement"):
            words.append(self.identity(node))
        elif default := self.default(node, of):
            words.append(default if default.startswith("GENERATED ") else f"DEFAULT {default}")
        if not rules.is_on("nullable", True) or rules.is_on("primaryKey"):
            words.append("NOT NULL")
        if self.mysql and node.get("remarks"):
            words.append(f"COMMENT {self.text(node.get('remarks'))}")
        return " ".join(words)


def rules_of(column: Node) -> Node:
    own = [each for rules in column.all("constraints") for each in rules.children]
    return Node("constraints", column.line, children=own)
