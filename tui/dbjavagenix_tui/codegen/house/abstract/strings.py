"""Turns a feature's Java strings into templates: routes, permissions, SQL and messages."""

import re
from collections.abc import Sequence

from dbjavagenix_tui.codegen.house.abstract.names import Names
from dbjavagenix_tui.codegen.house.abstract.sql import Findings, Sql
from dbjavagenix_tui.codegen.house.jinja_text import has_value, value
from dbjavagenix_tui.codegen.house.pick.handlers import Handler
from dbjavagenix_tui.codegen.house.slice.code import STRING
from dbjavagenix_tui.codegen.house.slice.columns import STATEMENT, Column, Columns, Part
from dbjavagenix_tui.codegen.house.slice.guards import PERMISSION
from dbjavagenix_tui.codegen.house.slice.neighbours import Neighbours
from dbjavagenix_tui.codegen.house.spelling import shared_start
from dbjavagenix_tui.codegen.java.naming import singular
from dbjavagenix_tui.java.elements import ANNOTATIONS, CALL, Element

_SQL = {
    "Select": "columns",
    "Query": "columns",
    "Insert": "written",
    "Update": "written",
    "Delete": "columns",
    "SQLDelete": "written",
}
_ROUTES = re.compile(r"(?:Request|Get|Post|Put|Patch|Delete)Mapping")
_TABLES = ("Table", "TableName")
_COLUMNS = ("Column", "TableId", "TableField", "JoinColumn")
# A check that any one of several permissions passes.
_ANY_OF = re.compile(r"(?![^(]*(?:All|And))(\w+\()('[^']*'(?:\s*,\s*'[^']*')+)\)")


class Strings:
    """`written` are the columns of the whole feature, of which its SQL may still name any."""

    def __init__(
        self, columns: Columns, names: Names, neighbours: Neighbours, written: Columns
    ) -> None:
        self._written = written
        self._columns, self._names, self._neighbours = columns, names, neighbours
        self._own = columns.code.own
        self.route = _route(self._own.feature.handlers, names)
        """The part of its handlers' paths that ends in its name, and the template of that."""
        self.findings: dict[Element, Findings] = {}

    def sql(self, element: Element) -> str | None:
        """The template of an annotation that holds a statement."""
        if element.kind != "annotation" or element.name not in _SQL:
            return None
        text, found = element.text, self.findings.setdefault(element, Findings())
        is_jpql = element.name == "Query" and "nativeQuery" not in text
        for key, argument in element.named_arguments:
            if key not in ("value", "sql", "countQuery") or not any(argument.find(STRING)):
                continue
            sql = Sql(self._written, self._names, argument.text, in_java=True, is_jpql=is_jpql)
            sql.found = found
            parts = re.fullmatch(r'(?s)(\{?\s*"(?:"")?)(.*?)("(?:"")?\s*\}?)', argument.text)
            if parts is None or "<script" in argument.text or re.search(r'",\s*"', argument.text):
                mentions = sql.mentions(argument.text.replace('"', " "))
                found.is_unusable |= any(each.is_business for each in mentions)
                found.needs.update(each.name for each in mentions if each.part is Part.SHARED)
                return None
            template = parts[1] + sql.template(parts[2], _SQL[element.name]) + parts[3]
            text = text.replace(argument.text, template)
        return text

    def literal(self, string: Element, column: Column | None) -> str:
        text, holder = string.text, string.enclosing(*ANNOTATIONS, CALL, "variable_declarator")
        if holder and holder.kind in ANNOTATIONS and (mapped := self._mapped(text, holder, column)):
            return mapped
        if holder and column and (said := self._in_turn(string, holder.name, column)):
            return said
        if STATEMENT.match(text):
            table = rf"\b((?i:from|into|update|join)\s+){re.escape(self._own.table)}\b"
            text = re.sub(table, lambda found: found[1] + value("table.sql_string"), text)
        if text.startswith('"/') and " " not in text:
            return f'"{self.path(text[1:-1])}"'
        is_usual = len(self._neighbours.features) > 1 and self._neighbours.say(text, share=0.5)
        mentioned = self._columns.at(string)
        if (is_usual and not column) or (mentioned and mentioned.part is Part.SHARED):
            return text
        return self._names.words(_ANY_OF.sub(self._without_others, text), column)

    def _mapped(self, text: str, annotation: Element, column: Column | None) -> str:
        """A route, or the name of the table or of its key."""
        inner, key = text[1:-1].strip('`"\\'), self._columns.key
        if _ROUTES.fullmatch(annotation.name):
            return text if "json" in text else f'"{self.path(text[1:-1])}"'
        if annotation.name in _TABLES and inner.lower() == self._own.table.lower():
            return f'"{value("table.sql_string")}"'
        if annotation.name in _COLUMNS and not column:
            return f'"{value("key.sql_string")}"' if key and inner == key.name != "id" else text
        return ""

    def _in_turn(self, string: Element, method: str, column: Column) -> str:
        """A column's name in SQL, or its label."""
        text = string.text
        name = re.match(rf'("(?:\w+\.)?)[`"\\]*{column.name}(?:`|\\")?(?=[ "])', text)
        is_sql = method.startswith("addCriterion") and " " in text
        if name and (is_sql or (self._columns.at(string) and method != "get")):
            return name[1] + value("p.sql_string") + text[name.end() :]
        is_named = "\x01p." in self._names.words(text, column)
        return f'"{value("p.label")}"' if method in ("put", "append") and not is_named else ""

    def _without_others(self, found: re.Match[str]) -> str:
        """Another feature's permission may let its holders read this one, but not a new one."""
        listed = re.findall(r"'[^']*'", found[2])
        own = [
            e for e in listed if not PERMISSION.search(e) or self._names.is_own_permission(e[1:-1])
        ]
        return f"{found[1]}{','.join(own)})" if own and own != listed else found[0]

    def path(self, text: str) -> str:
        old, new = self.route
        start = "/" * (not text.startswith("/"))
        if old and f"{start}{text}/".startswith(f"{old}/"):
            rest = self._names.route(f"{start}{text}"[len(old) :])
            return (value("route") if not start and "$" not in old else new[len(start) :]) + rest
        return self._names.route(text)

    def constant_name(self, text: str) -> str:
        """`VENDORS_AND_CUSTOMERS` would keep the name of another feature."""
        entities = self._own.feature.sources.entities
        alone = re.sub("[A-Z]+_AND_(?=\x01)|(?<=\x02)_AND_[A-Z]+", "", self._names.identifier(text))
        words = re.split("_(?![^\x01]*\x02)", alone)
        others = [each for each in words if singular((each.lower(),))[0].capitalize() in entities]
        return "_".join(each for each in words if not (others and each in (*others, "AND")))


def _route(handlers: Sequence[Handler], names: Names) -> tuple[str, str]:
    shared = shared_start(each.path.split("/") for each in handlers if each.operation)
    fixed = [at for at, part in enumerate(shared) if part and not part.startswith("{")]
    named = [
        at for at in fixed if "name" in "".join(re.findall("\x01(\\w+)", names.route(shared[at])))
    ]
    if named:
        old = "/".join(shared[: named[-1] + 1])
        return old, names.route(old)
    if not fixed or not has_value(
        new := names.route("/".join(shared[: fixed[-1]])) + "/" + value("name.kebab")
    ):
        return "", ""
    return "/".join(shared[: fixed[-1] + 1]), new
