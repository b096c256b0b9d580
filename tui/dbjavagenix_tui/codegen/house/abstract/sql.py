"""Turns a feature's SQL into a template: its lists of columns become loops."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from dbjavagenix_tui.codegen.house.abstract.forms import commonest
from dbjavagenix_tui.codegen.house.abstract.names import Names
from dbjavagenix_tui.codegen.house.jinja_text import Item, if_has, inside, loop, separated, value
from dbjavagenix_tui.codegen.house.slice.columns import Column, Columns, Part
from dbjavagenix_tui.codegen.mapping.column_meanings import marks_deleted

# Java's `" + "` between two parts of a statement is white space.
_SPACE = r'\s+|"\s*\+\s*"|\\n|/\*.*?\*/|--\s[^\n]*'
_TOKEN = re.compile(
    rf"((?:{_SPACE})*)([#$]\{{[^}}]*\}}|'[^']*'|&\w+;|:\w+|(?:\w+\.)?(?:`[^`]+`|\\?\"\w+\\?\"|\w+|\*)|\S|\Z)",
    re.DOTALL,
)
_JOINS = {"left", "right", "inner", "cross", "full", "join"}
_CLAUSES = {
    "select",
    "from",
    "where",
    "set",
    "values",
    "value",
    "order",
    "group",
    "having",
    "limit",
}
_CLAUSES |= {"insert", "update", "delete", "union", "returning", *_JOINS}
_FILLERS = {"by", "distinct", "outer", "into"}
_JOIN = re.compile(
    r"(?is)\bjoin\s+(?:\S+\s+(?:as\s+)?)?`?(\w+)`?\s+on\s+"
    r"(.*?)(?=\b(?:left|inner|right|join|where)\b|<|\Z)"
)
OPAQUE = re.compile("[\ue000-\uf8ff]")
"""Stands for an XML element in the text around it."""


@dataclass
class Token:
    space: str
    text: str
    inner: list["Token"] | None = None
    """Of a pair of brackets, with the closing one."""


@dataclass
class Findings:
    is_unusable: bool = False
    """It cannot do without one of the feature's own columns."""
    needs: set[str] = field(default_factory=set)
    lost: list[str] = field(default_factory=list)
    """The conditions that are gone."""


class Sql:
    """`whole` is all the SQL in which an alias means the same. `in_java`: it stands in a string."""

    def __init__(
        self, columns: Columns, names: Names, whole: str, *, in_java: bool, is_jpql: bool = False
    ) -> None:
        self._columns, self._names = columns, names
        self._quoted = "sql_string" if in_java else "sql"
        self._table = "" if is_jpql else columns.code.own.table.lower()
        self._joined = {m[1].lower() for m in _JOIN.finditer(whole)}
        self._gone = {m[1].lower() for m in _JOIN.finditer(whole) if not self._is_usual_join(m[2])}
        self._inserted: list[set[Column]] = []
        self.found = Findings()

    def _is_usual_join(self, condition: str) -> bool:
        return {each.part for each in self.mentions(condition)} == {Part.SHARED}

    def mentions(self, text: str) -> set[Column]:
        return self._mentions(_tokens(text))

    def uses_gone_join(self, text: str) -> bool:
        return any(each.lower() in self._gone for each in re.findall(r"\b(\w+)\.[\w`*]", text))

    def _mentions(self, tokens: list[Token]) -> set[Column]:
        return {column for each in _flat(tokens) if (column := self._column(each.text))}

    def _column(self, text: str) -> Column | None:
        if text[:2] in ("#{", "${") or text[:1] == ":":
            path = re.split(r"[,\[]", text.strip("#${}: "))[0].strip().split(".")
            return None if path[0] in ("criterion", "ew") else self._columns.by_field.get(path[-1])
        alias, _, name = text.rpartition(".")
        if alias.lower() in self._joined or name.lower() in _CLAUSES | _FILLERS | {"desc", "count"}:
            return None
        name = name.strip('`"\\')
        return self._columns.by_name.get(name.lower()) or self._columns.by_field.get(name)

    def template(self, text: str, over: str, column: Column | None = None) -> str:
        """`over` is what its lists loop over. With `column`, the text is that of one turn."""
        tokens = _tokens(text)
        return self._plain(tokens, column) if column else self._level(tokens, over)

    def _level(self, tokens: list[Token], over: str) -> str:
        printed = []
        for clause in _split(tokens, _starts_clause):
            word = clause[0].text.lower()
            start = next(
                (at for at, e in enumerate(clause) if e.text.lower() not in _CLAUSES | _FILLERS),
                len(clause),
            )
            head, rest = self._plain(clause[:start]), clause[start:]
            end = rest[-1:] if rest and rest[-1].text in ("", ")") else []
            rest, tail = rest[: len(rest) - len(end)], self._plain(end)
            if word in _JOINS:
                is_gone = any(each.text.strip("`").lower() in self._gone for each in rest[:3])
                is_gone = is_gone or (
                    _text(rest).split()[:1] == ["fetch"] and self._is_business(rest)
                )
                opaque = self._plain([each for each in rest if OPAQUE.match(each.text)])
                printed.append(opaque + tail if is_gone else head + self._fixed(rest) + tail)
            elif word in ("where", "having", "and", "or") or (
                not start and _is_condition(rest) and over != "written"
            ):
                printed.append(self._conditions(head, rest) + tail)
            elif word in ("insert", "values", "value"):
                printed.append(head + self._insert(rest, word == "insert", tokens) + tail)
            elif word in ("from", "update", "delete", "limit") or not rest:
                printed.append(head + self._fixed(rest) + tail)
            else:
                is_order = word in ("order", "group")
                items = (
                    self._order(rest)
                    if is_order
                    else self._list(rest, "written" if word == "set" else over)
                )
                printed.append(head + items + tail)
        return "".join(printed)

    def _fixed(self, tokens: list[Token]) -> str:
        """What stays for every table."""
        parts = []
        for each in tokens:
            if each.inner and each.inner[0].text.lower() == "select":
                parts.append(f"{each.space}({self._level(each.inner, 'columns')}")
                continue
            for column in self._mentions([each]):
                self.found.is_unusable |= column.is_business
                self.found.needs.update([column.name] * (column.part is Part.SHARED))
            parts.append(self._plain([each]))
        return "".join(parts)

    def _is_business(self, tokens: list[Token]) -> bool:
        return self.uses_gone_join(_text(tokens)) or any(
            e.is_business for e in self._mentions(tokens)
        )

    def _conditions(self, head: str, tokens: list[Token]) -> str:
        between = False
        parts: list[list[Token]] = [[]]
        for each in tokens:
            word = each.text.lower()
            is_apart = (
                OPAQUE.match(word) and parts[-1][-1:] != [] and parts[-1][-1].text.lower() != "in"
            )
            if (word in ("and", "or") and not between) or is_apart:
                parts.append([])
            between = word == "between" or (between and word != "and")
            parts[-1].append(each)
        printed = []
        for at, part in enumerate(filter(None, parts)):
            is_mark = {each.is_lacking_mark for each in self._mentions(part)} == {True}
            has_parameter = re.search(r"[#$]\{|:\w|\?", _text(part))
            if not self._is_business(part):
                printed.append(self._fixed(part))
            elif part[0].text.lower() == "or" or (has_parameter and not is_mark):
                self.found.is_unusable = True
            else:
                self.found.lost += [] if is_mark else [_text(part).strip()]
                printed.append(" 1 = 1" * (at == 0 and part[0].text.lower() != "and"))
        return head + "".join(printed)

    def _insert(self, tokens: list[Token], is_head: bool, statement: list[Token]) -> str:
        lists = [_items(each.inner[:-1]) for each in statement if each.inner][:2]
        is_paired = len(lists) == 2 and len(lists[0]) == len(lists[1])
        parts = []
        for each in tokens:
            if each.inner is None:
                parts.append(self._fixed([each]))
                continue
            if is_head:
                self._inserted = [self._mentions(item) for item in _items(each.inner[:-1])]
            items = self._list(
                each.inner[:-1], "written", self._inserted if is_paired else None, is_paired
            )
            parts.append(f"{each.space}({items}{self._plain(each.inner[-1:])}")
        return "".join(parts)

    def _order(self, tokens: list[Token]) -> str:
        kept = [each for each in _items(tokens) if not self._is_business(each)]
        rest = self._plain(
            [t for each in _items(tokens) if each not in kept for t in each if OPAQUE.match(t.text)]
        )
        return (",".join(map(self._fixed, kept)) or f" {value(f'key.{self._quoted}')}") + rest

    def _list(
        self,
        tokens: list[Token],
        over: str,
        places: list[set[Column]] | None = None,
        may_vary: bool = True,
    ) -> str:
        if len(tokens) == 1 and tokens[0].inner and tokens[0].inner[0].text.lower() != "select":
            inner = tokens[0].inner
            listed = self._list(inner[:-1], over, None, may_vary=False)
            return f"{tokens[0].space}({listed}{self._plain(inner[-1:])}"
        ending = "," if tokens and tokens[-1].text == "," else ""
        parts = _items(tokens[: len(tokens) - len(ending)])
        items: list[Item] = []
        forms: list[str] = []
        for part, found in zip(parts, places or map(self._mentions, parts), strict=False):
            column = next(iter(found)) if len(found) == 1 else None
            is_simple = not (OPAQUE.search(_text(part)) or self.uses_gone_join(_text(part)))
            bare = [Token("", part[0].text, part[0].inner), *part[1:]]
            if column and column.part is Part.OWN and is_simple:
                is_copy = self._mentions(part) == found and not any(each.inner for each in part)
                if is_copy and (
                    over != "written"
                    or places
                    or len(part) == 1
                    or "{" in _text(part)
                    or ":" in _text(part)
                ):
                    forms.append(self._plain(bare, column))
                elif places:
                    forms.append("")
                if forms and not any(each.opening.startswith("for") for each in items):
                    items.append(Item("", loop(over)))
            elif (is_simple and any(each.is_business for each in found)) or (
                self.uses_gone_join(_text(part)) and not OPAQUE.search(_text(part))
            ):
                continue
            elif (
                column
                and column.part is Part.SHARED
                and is_simple
                and may_vary
                and len(parts) > 1
                and not (over == "written" and marks_deleted(column.name) and not (places or forms))
            ):
                items.append(Item(self._plain(bare), if_has(column.name)))
            else:
                items.append(Item(self._fixed(bare)))
        if not items:
            self.found.is_unusable |= bool(parts)
            return ""
        # A column needs its label only if its name has several words, but any column may have one.
        forms = [each for each in forms if re.search("(?i) as \x01p", each)] or forms
        form = commonest(filter(None, forms)) if any(forms) else "#{" + value("p.name") + "}"
        if over == "columns" and self._columns.code.own.needs_labels and "p.name" not in form:
            form += inside('if "_" in p.column', f" AS {value('p.name')}")
        spaces = [each[0].space for each in parts[1:] if '"' not in each[0].space] or [" "]
        space = max(spaces, key=spaces.count)
        items = [each if each.text else Item(form, each.opening) for each in items]
        return parts[0][0].space + separated(items, f",{space}") + ending

    def _plain(self, tokens: list[Token], column: Column | None = None) -> str:
        return "".join(
            each.space + self._word(each.text, column) + self._plain(each.inner or [], column)
            for each in tokens
        )

    def _word(self, text: str, column: Column | None) -> str:
        if text[:2] in ("#{", "${") or text[:1] == ":":
            return self.expression(text, column)
        alias, dot, name = text.rpartition(".")
        code, first = self._columns.code, alias or name
        is_table = (
            name and name.strip('`"\\').lower() == self._table and name not in code.class_names
        )
        if is_table and (column is None or self._column(text) != column):
            return alias + dot + value(f"table.{self._quoted}")
        if alias and alias.lower() == self._table:
            return value(f"table.{self._quoted}") + dot + self._word(name, column)
        # JPQL names its alias after the entity.
        is_alias = code.own.names_it(first) and first[0].islower() and "_" not in first
        if is_alias and (alias or not self._column(text)):
            return self._names.identifier(first) + (alias and dot + self._word(name, column))
        found = self._column(text)
        if found and (found == column or found.part is Part.KEY):
            variable = "p" if found == column else "key"
            if name.strip('`"\\').lower() == found.name.lower():
                return (
                    text
                    if found.name == "id"
                    else f"{alias}{dot}{value(f'{variable}.{self._quoted}')}"
                )
            return alias + dot + self._names.identifier(name, column)
        return self._names.identifier(text) if text in self._columns.code.class_names else text

    def expression(self, text: str, column: Column | None) -> str:
        """A parameter, or the test of an XML element."""

        def word(found: re.Match[str]) -> str:
            if found[1]:
                return (
                    found[1] + value("p.jdbc" if column else "key.jdbc")
                    if column or self._column(text) == self._columns.key
                    else found[0]
                )
            is_other_column = (
                found[0] in self._columns.by_field
                and self._columns.by_field[found[0]].part is Part.SHARED
            )
            return (
                found[0]
                if is_other_column or found[0] in ("null", "and", "or")
                else self._names.identifier(found[0], column)
            )

        return re.sub(
            r"(jdbcType\s*=\s*)\w+|(?:typeHandler|javaType)\s*=\s*[\w.]+|'[^']*'|\w+",
            lambda m: m[0] if m[0][0] == "'" or ("=" in m[0] and not m[1]) else word(m),
            text,
        )


def _tokens(text: str) -> list[Token]:
    stack: list[list[Token]] = [[]]
    for space, word in (each.groups() for each in _TOKEN.finditer(text)):
        if not (space or word):
            continue
        token = Token(space, word, [] if word == "(" else None)
        stack[-1].append(token)
        if token.inner is not None:
            stack.append(token.inner)
        elif word == ")" and len(stack) > 1:
            stack.pop()
    return stack[0]


def _flat(tokens: list[Token]) -> Iterator[Token]:
    """Without the names of functions and the labels after AS."""
    for at, each in enumerate(tokens):
        is_called = any(e.inner and not e.space for e in tokens[at + 1 : at + 2])
        if not (
            is_called
            or (at and tokens[at - 1].text.lower() in ("as", "from", "into", "update", "join"))
        ):
            yield each
        yield from _flat(each.inner or [])


def _text(tokens: list[Token]) -> str:
    return "".join(each.space + each.text + _text(each.inner or []) for each in tokens)


def _starts_clause(token: Token, clause: list[Token]) -> bool:
    word = token.text.lower()
    continues = all(each.text.lower() in _JOINS | {"outer"} for each in clause) and word in _JOINS
    return (
        word in _CLAUSES
        and not continues
        and (word != "value" or clause[0].text.lower() == "insert")
    )


def _split(tokens: list[Token], starts: Callable[[Token, list[Token]], bool]) -> list[list[Token]]:
    parts: list[list[Token]] = []
    for each in tokens:
        if not parts or starts(each, parts[-1]):
            parts.append([])
        parts[-1].append(each)
    return parts


def _items(tokens: list[Token]) -> list[list[Token]]:
    parts = _split(tokens, lambda token, _: token.text == ",")
    return [item for each in parts if (item := each[each[0].text == "," :])]


def _is_condition(tokens: list[Token]) -> bool:
    return any(
        each.text.lower() in ("=", "like", "in", "is", "!", "&gt;", "&lt;", "<", ">")
        for each in tokens
    )
