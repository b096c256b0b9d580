"""Turns what is left of a feature's Java into templates."""

import re
from collections.abc import Iterator, Mapping

from dbjavagenix_tui.codegen.house.abstract.members import body_of
from dbjavagenix_tui.codegen.house.abstract.names import Names
from dbjavagenix_tui.codegen.house.abstract.shared import SharedCode
from dbjavagenix_tui.codegen.house.abstract.strings import Strings
from dbjavagenix_tui.codegen.house.business.others import Others
from dbjavagenix_tui.codegen.house.jinja_text import Item, if_has, inside, loop, separated, value
from dbjavagenix_tui.codegen.house.printer import COMMA_LISTS, Piece, Printer
from dbjavagenix_tui.codegen.house.slice.code import NAMES, STRING, call_named_by, receiver_of
from dbjavagenix_tui.codegen.house.slice.columns import Column, Columns, Part
from dbjavagenix_tui.codegen.house.slice.runs import BLOCKS, Run, Runs
from dbjavagenix_tui.java.elements import ANNOTATIONS, CALL, METHOD, Element

_SEQUENCES = (*BLOCKS, "class_body", "interface_body", "modifiers")


class Classes(Printer):
    """`tests` has the condition under which a table gets each handler."""

    def __init__(
        self,
        columns: Columns,
        names: Names,
        others: Others,
        strings: Strings,
        tests: Mapping[Element, str],
    ) -> None:
        super().__init__(columns.code.texts)
        self._columns, self._code, self._names = columns, columns.code, names
        self._others, self._strings, self._tests = others, strings, tests
        self.runs = Runs(columns)
        self.shared = SharedCode(columns)
        self.imports: set[str] = set()
        """What the file that was last printed may need beside its own."""
        self.constants: dict[Element, str] = {}
        """Those of shared classes that each table needs a counterpart of."""
        self._column: Column | None = None
        self._unit: Element | None = None
        self._plain = False

    def filtered(self, *in_xml: set[str]) -> set[str]:
        """The kinds of column that a list is filtered by. A local variable suits only its own."""
        runs = [each for each in self.runs.of.values() if each.over == "filters"]
        # A parameter that is only handed on filters nothing.
        runs = [each for each in runs if not _is_handed_on(each.units[0], self.runs)]
        kinds = [{self.kind_of(column, each) for column in each.blocks} for each in runs]
        local = (k for k, e in zip(kinds, runs, strict=True) if e.units[0].kind.startswith("local"))
        return set[str]().union(*kinds, *in_xml).intersection(*local)

    def for_column(self, element: Element, column: Column, *, plain: bool = False) -> str:
        """One turn of a loop. A `plain` one has no conversion of the value."""
        self._column, self._unit, self._plain = column, element, plain
        try:
            if element in self.runs.links:
                return "".join(self._after_receiver(element))
            is_argument = element.parent and element.parent.kind == "argument_list"
            return self._value(element) if is_argument else self.text(element).lstrip()
        finally:
            self._column = self._unit = None

    def kind_of(self, column: Column, run: Run) -> str:
        return self.runs.kind_of(column, run)

    def constant_name(self, name: str) -> str:
        return self._strings.constant_name(name)

    def comment(self, text: str) -> str:
        if "/" not in text:
            return text
        return re.sub(
            r"(?s)/\*.*?\*/|//[^\n]*", lambda m: self._names.words(m[0], self._column), text
        )

    def is_left_out(self, element: Element) -> bool:
        """A loop has annotations of its own."""
        modifiers = element.parent if element.kind in ANNOTATIONS else None
        return self._unit is not None and modifiers is not None and modifiers.parent == self._unit

    def text(self, element: Element) -> str:
        kind, column = element.kind, self._column
        if kind == STRING:
            return self._strings.literal(element, column)
        if sql := self._strings.sql(element):
            return sql
        if kind in ("scoped_type_identifier", "field_access", "scoped_identifier") and (
            element.text[0].islower()
            and (moved := self._names.qualified(element.text)) != element.text
        ):
            return moved
        if (typed := self._type(element)) is not None:
            return typed
        if kind in NAMES:
            return self._name(element)
        if column:
            return self._in_turn(element)
        if kind in COMMA_LISTS:
            return self._list(element)
        if kind == "enum_body":
            return self._constants(element)
        if kind in _SEQUENCES:
            return self._sequence(element)
        if kind == CALL and element.child("object"):
            return self._chain(element)
        if (
            kind == "binary_expression"
            and (method := element.enclosing(METHOD))
            and method.name == "toString"
        ):
            return self._description(element)
        return self.whole(element)

    def _name(self, name: Element) -> str:
        text, column = name.text, self._columns.at(name) if name.kind == "identifier" else None
        if constant := self._others.constant(name):
            self.constants[constant] = text
            return self._strings.constant_name(text)
        if text in self._code.methods and (order := self._columns.own_order(text)):
            start = self._names.identifier(text.removesuffix(order))
            return f"{start}OrderBy{value('key.accessor')}Asc"
        if column and column.part is not Part.KEY:
            if column != self._column:
                return text
            # Lombok's getter of a `boolean` starts with `is`, and that of a `Boolean` does not.
            is_getter = re.match("is[A-Z]", text) and (
                call_named_by(name) or (name.parent and name.parent.kind == METHOD)
            )
            if is_getter or (re.match("[gs]et[A-Z]", text) and self._columns.accessed_by(text)):
                return ("set" if text.startswith("set") else "get") + value("p.accessor")
            return self._names.identifier(text, column)
        call = call_named_by(name)
        is_foreign = call and self._code.is_own(receiver_of(call)) is False
        is_key = name.parent and name.parent.child("key") == name
        is_own = text in self._names.declared or (column and not is_key)
        return self._names.identifier(text) if is_own and not (is_foreign or is_key) else text

    def _type(self, element: Element) -> str | None:
        """The placeholder for the type of a column's value, or of the key."""
        parent, key = element.parent, self._columns.key
        if parent is None or not element.kind.endswith(("_type", "type_identifier")):
            return None
        if self._column and parent.kind != "generic_type":
            types = {self._column.type.rpartition(".")[2]}
            is_declared = parent == self._unit and parent.kind != METHOD
            if (is_declared and parent.child("type") == element) or element.text in types:
                return value("p.type")
        if key and key.type == "java.lang.Integer" and element.text in ("Integer", "int"):
            holder = element.enclosing(
                "formal_parameter",
                "field_declaration",
                "local_variable_declaration",
                METHOD,
                "superclass",
                "extends_interfaces",
            )
            named = holder and (holder.declarators[0] if holder.declarators else holder).name
            if (
                holder
                and not self._column
                and (
                    not named
                    or _is_key(named, key)
                    or "Delete" in named
                    or ("delete" in named and holder.kind != METHOD)
                )
            ):
                return value("key.type")
        return None

    def _in_turn(self, element: Element) -> str:
        parent = element.parent
        if element.kind == "variable_declarator" and parent and parent.kind == "field_declaration":
            return self.text(element.child("name") or element)
        if element.kind == "modifiers":
            words = (each.type for each in element.node.children if not each.is_named)
            return " ".join(words) if parent == self._unit else self.whole(element)
        return (
            self._value(element) if self._plain and self._is_value(element) else self.whole(element)
        )

    def _is_value(self, element: Element) -> bool:
        parent = element.parent
        if parent and parent.kind == "argument_list" and parent.parent:
            is_entry = parent.parent.name in ("put", "append") and parent.children[1:] == [element]
            return is_entry or self._columns.accessed_by(parent.parent.name) is not None
        is_set = parent and parent.kind in ("assignment_expression", "variable_declarator")
        return bool(parent and is_set and element in (parent.child("right"), parent.child("value")))

    def _value(self, element: Element) -> str:
        """Without what converts it, if the turn is plain."""
        mentions = (
            each for each in element.find("identifier") if self._columns.at(each) == self._column
        )
        read = next(filter(self.runs.is_read, mentions), None)
        if read is None:
            is_argument = element == self._unit
            return "null" if is_argument else self._unconverted(element)
        field = read.parent if read.parent and read.parent.child("field") == read else read
        return self._unconverted((call_named_by(read) or field) if self._plain else element)

    def _unconverted(self, element: Element) -> str:
        return (
            self._name(element)
            if element.kind in NAMES
            else self.text(element)
            if element.kind == STRING
            else self.whole(element)
        )

    def _after_receiver(self, link: Element) -> Iterator[str]:
        pieces, end = self.pieces(link)
        yield from (
            (each.gap if at else ".") + self.commented(each) for at, each in enumerate(pieces[1:])
        )
        yield end

    def _opening(self, unit: Element) -> str:
        return self._tests.get(unit) or if_has(*self.shared.columns_of(unit))

    def _body(self, run: Run, pieces: list[Piece], gap: str, *, lines: bool = False) -> str:
        by_unit = {each.element: each for each in pieces}
        return body_of(run, by_unit, gap, self, self._code, lines=lines)

    def _sequence(self, element: Element) -> str:
        pieces, end = self.pieces(element)
        parts = []
        for at, piece in enumerate(pieces):
            start = "{" if at == 0 and piece.gap.startswith("{") else ""
            gap, following = (
                piece.gap[len(start) :],
                pieces[at + 1].gap if pieces[at + 1 :] else end,
            )
            lines = gap.lstrip(" \t").startswith("\n") and following.lstrip(" \t").startswith("\n")
            gap = gap.lstrip(" \t") if lines else gap
            run = self.runs.of.get(piece.element)
            if run is None:
                opening = self._opening(piece.element)
                if opening and element.kind == "modifiers" and not gap:
                    parts.append(inside(opening, self.commented(piece)))
                else:
                    parts.append(start + inside(opening, gap + self.commented(piece), lines=lines))
            elif piece.element == run.units[0]:
                later = (
                    e.gap
                    for e in pieces[at + 1 :]
                    if any(e.element == u[0] for u in run.blocks.values())
                )
                gap = next(later, gap).lstrip(" \t") if lines else gap
                body = self._body(run, pieces, gap, lines=lines)
                parts.append(start + (inside(loop(run.over), body, lines=lines) if body else ""))
        return "".join(parts) + end

    def _list(self, element: Element) -> str:
        pieces, end = self.pieces(element)
        is_varied = any(
            (e.element in self.runs.of and e.element not in self.runs.links)
            or self._is_optional(e.element)
            for e in pieces
        )
        if not is_varied:
            return self.whole(element)
        items = []
        for piece in pieces:
            run = None if piece.element in self.runs.links else self.runs.of.get(piece.element)
            if run is None:
                items.append(
                    Item(
                        self.text(piece.element),
                        self._opening(piece.element) * self._is_optional(piece.element),
                    )
                )
            elif piece.element == run.units[0]:
                items.append(Item(self._body(run, pieces, "") or "null", loop(run.over)))
        gaps = [re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", each.gap) for each in pieces[1:]] or [", "]
        gap = re.sub(r"\n\s*\n", "\n", max(gaps, key=gaps.count))
        return pieces[0].gap + separated(items, gap) + end

    def _constants(self, body: Element) -> str:
        """An enum may have a constant for each column, with its name and its JDBC type."""
        pieces, end = self.pieces(body)
        constants = [each for each in pieces if each.element.kind == "enum_constant"]
        run = next(filter(None, (self.runs.of.get(each.element) for each in constants)), None)
        if run is None:
            return self.whole(body)
        # Only a name of several words shows which string is the column's and which the field's.
        column = max(run.blocks, key=lambda each: "_" in each.name)
        form = self.for_column(run.blocks[column][0], column).replace("p.column", "p.sql_string")
        form = re.sub(r'"[A-Z]+"', f'"{value("p.jdbc")}"', form)
        others = (each.element for each in constants if each.element not in self.runs.of)
        items = [Item(self.text(each), self._opening(each)) for each in others]
        items.insert(1, Item(form, loop(run.over)))
        rest = "".join(each.gap + self.commented(each) for each in pieces[len(constants) :])
        return pieces[0].gap + separated(items, constants[-1].gap) + rest + end

    def _is_optional(self, item: Element) -> bool:
        return bool(self.shared.columns_of(item)) and not self._is_link(item)

    def _is_link(self, call: Element) -> bool:
        receiver = call.child("object") if call.kind == CALL else None
        return bool(receiver and receiver.kind != "identifier" and call.arguments)

    def _chain(self, call: Element) -> str:
        run = self.runs.of.get(call) if call in self.runs.links else None
        opening = self._opening(call) if self._is_link(call) else ""
        if not (run or opening):
            return self.whole(call)
        receiver, name = self.pieces(call)[0][:2]
        before, gap = self.text(receiver.element), name.gap.rpartition(".")[0]
        gap = re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", gap)
        if run is None:
            return before + inside(opening, gap + "".join(self._after_receiver(call)))
        if call != run.units[0]:
            return before
        body = self._body(run, [Piece(each, gap, "", "") for each in run.units], gap)
        return before + (inside(loop(run.over), body) if body else "")

    def _description(self, total: Element) -> str:
        """A `toString` that adds up a text and a value for each column."""
        columns = [each for each in self._columns.within(total) if each.part is not Part.KEY]
        if not columns or total.text_of("operator") != "+":
            return self.whole(total)
        operands, left = [], total
        while left.kind == "binary_expression":
            operands.append(left.children[1])
            left = left.children[0]
        operands = [left, *reversed(operands)]
        is_column = [any(c.part is not Part.KEY for c in self._columns.within(e)) for e in operands]
        first = max(is_column.index(True) - 1, 1)
        read = (
            "get" + value("p.accessor") + "()"
            if "get" in operands[is_column.index(True)].text
            else value("p.name")
        )
        gap = f"\n{self.indent_of(operands[first])}" if "\n" in total.text else " "
        head = " + ".join(map(self.text, operands[:first])) if not is_column[0] else '""'
        turn = inside(loop("shown"), f'{gap}", {value("p.name")}=" + {read} +')
        closing = re.search(r"[}\])](?=[\"']$)", operands[-1].text)
        return f'{head} +{turn}{gap}"{closing[0] if closing else ""}"'


def _is_handed_on(unit: Element, runs: Runs) -> bool:
    if unit.kind == "formal_parameter":
        return unit.enclosing(METHOD) is not None
    return unit not in runs.links and unit.parent is not None and unit.parent.kind in COMMA_LISTS


def _is_key(name: str, key: Column) -> bool:
    plain = re.sub(r"^[gs]et|s$|List$", "", name)
    return plain.lower() in ("id", key.field.lower())
