"""Finds the runs of code that do the same for each column, such as fields or conditions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from dbjavagenix_tui.codegen.house.slice import guards
from dbjavagenix_tui.codegen.house.slice.code import STRING, call_named_by, owner_of
from dbjavagenix_tui.codegen.house.slice.columns import (
    CONDITION,
    FILTER_CLASS,
    Column,
    Columns,
    Part,
)
from dbjavagenix_tui.java.elements import CALL, METHOD, Element

BLOCKS = ("block", "constructor_body")
_LOCAL = "local_variable_declaration"
_EXITS = ("throw_statement", "return_statement", "for_statement", "enhanced_for_statement")
_CHECKS = re.compile(r"(?i)check|valid|exist|unique|verify|ensure|assert")
_SEARCHES = re.compile(r"count|search|query|list|page")
_LISTS = re.compile(r"List|Page|Collection|Table|Slice|Specification")


@dataclass
class Run:
    over: str
    """What a template loops over in its place: `columns`, `shown` or `filters`."""
    blocks: dict[Column, list[Element]] = field(default_factory=dict)

    @property
    def units(self) -> list[Element]:
        return [unit for block in self.blocks.values() for unit in block]


class Runs:
    """A unit is a member, a statement, a parameter, an argument, or a link of a chain of calls."""

    def __init__(self, columns: Columns) -> None:
        self._columns, self._code = columns, columns.code
        self.of: dict[Element, Run] = {}
        self.links: set[Element] = set()
        self._families: dict[object, Run] = {}
        for each in self._code.find("class_body"):
            self._add_members(each)
        for each in self._code.find("enum_constant"):
            if column := self._only(each.child("name") or each):
                self._add(each.parent, "columns", column, each)
        for each in self._code.find("formal_parameters"):
            self._add_parameters(each)
        for each in self._code.find(*BLOCKS):
            if not self.holds(each):
                self._add_statements(each)
        for each in self._code.find("argument_list"):
            if each.parent and not self.holds(each):
                self._add_arguments(each.parent)

    def holds(self, element: Element) -> bool:
        """Whether it is part of a unit. What a link is called on is no part of that link."""
        for each in (element, *element.ancestors()):
            if each in self.of and not (each in self.links and each.child("object") == element):
                return True
            element = each
        return False

    def _add(self, family: object, over: str, column: Column, unit: Element) -> None:
        run = self.of[unit] = self._families.setdefault((family, over), Run(over))
        run.blocks.setdefault(column, []).append(unit)

    def _only(self, *elements: Element) -> Column | None:
        found = {column for each in elements for column in self._columns.within(each)}
        return next((e for e in found if e.part is Part.OWN), None) if len(found) == 1 else None

    def kind_of(self, column: Column, run: Run) -> str:
        """A filter may take as text what the entity holds as a number."""
        filters = (
            e for e in self._columns.holders if run.over == "filters" and self._is_filter(e.name)
        )
        fields = (f for each in filters for f in each.fields if f.name == column.field)
        written = next((each.declaration.type_name for each in fields), "")
        written = written or run.blocks[column][0].type_name * (run.over == "filters")
        if written.startswith("List") or written.endswith("]"):
            return "time"
        return "text" if written == "String" else column.kind

    def _over(self, place: Element) -> str:
        return "filters" if self._is_filter(owner_of(place).name) else "columns"

    def _is_filter(self, name: str) -> bool:
        is_holder = any(each.name == name for each in self._columns.holders)
        return is_holder and bool(FILTER_CLASS.search(self._code.own.masked(name)))

    def _add_members(self, body: Element) -> None:
        is_holder = owner_of(body) in self._columns.holders
        for each in body.children:
            if each.kind == "field_declaration" and is_holder and len(each.declarators) == 1:
                name = each.declarators[0].child("name")
                if name and (column := self._only(name)):
                    self._add((body, "fields"), self._over(body), column, each)
            elif each.kind == METHOD and (column := self._only(each)):
                is_accessor = is_holder and self._columns.accessed_by(each.name) == column
                is_accessor = is_accessor and not any(each.find("if_statement", "throw_statement"))
                is_twin = (
                    each.name.startswith("get") and each.name[3:].lower() != column.field.lower()
                )
                is_accessor = is_accessor and not is_twin
                if is_accessor or (each.name.startswith("and") and "addCriterion" in each.text):
                    self._add((body, "methods"), self._over(body), column, each)

    def _add_parameters(self, parameters: Element) -> None:
        method = parameters.parent
        found = [(self._only(e.child("name") or e), e) for e in parameters.children]
        named = [(column, each) for column, each in found if column]
        if method is None or not named or self.holds(method):
            return
        over = self._over(parameters)
        if method.kind == METHOD:
            name = method.child("name")
            if _CHECKS.search(method.name) or (name and self._columns.at(name)):
                return
            written = method.text_of("type")
            is_search = _LISTS.search(written) or _SEARCHES.match(method.name)
            if (is_search or "GetMapping" in method.text.partition("{")[0]) and written != "void":
                over = "filters"
            elif len(named) * 2 < len(self._columns.own):
                return
        for column, each in named:
            self._add(parameters, over, column, each)

    def _add_statements(self, block: Element) -> None:
        for each in block.children:
            column = self._only(each) if each.kind not in BLOCKS else None
            if column is None or any(each.find(*_EXITS)) or guards.is_sensitive(self._code, each):
                continue
            if each.child("alternative"):
                continue  # It decides something, such as whether to hash a password.
            if found := self._statement(each, column):
                self._add((block, found[0]), found[1], column, each)

    def _statement(self, statement: Element, column: Column) -> tuple[str, str] | None:
        """What tells its run from another in the same block, and what that run loops over."""
        mentions = [e for e in statement.find("identifier", STRING) if self._columns.at(e)]
        calls = list(statement.find(CALL))
        if any(self._code.targets(c) and not self._is_accessor(c) for c in calls):
            is_helper = any(statement.find("method_reference")) and len(mentions) > 1
            if not (is_helper or any(re.match("and[A-Z]", each.name) for each in calls)):
                return None
        receivers = (self._code.variable(c.child("object") or c) for c in calls)
        if any(
            each and each.declaration.kind == "field_declaration" and each.name != column.field
            for each in receivers
        ):
            return None  # It asks another bean.
        reads = [each for each in mentions if self.is_read(each)]
        if statement.kind == _LOCAL:
            is_named = statement.declarators[0].name == column.field
            if is_named and f'"{column.field}"' in statement.text:
                return "locals", "filters"
            return ("locals", self._set_of(reads)) if is_named and reads else None
        if not reads:
            return None
        if any(CONDITION.fullmatch(c.name) or re.match("and[A-Z]", c.name) for c in calls):
            return ("conditions", "filters") if self._may_filter(statement, reads) else None
        if len(reads) < len(mentions):
            written = next(each for each in mentions if each not in reads)
            target = written.parent.text_of("object") if written.parent else ""
            source = reads[0].parent.text_of("object") if reads[0].parent else ""
            if target and target == source:
                return None  # It tidies a value, and copies none.
            return f"copies {target}", self._set_of(mentions)
        is_listed = any(each.name in ("put", "append") for each in calls)
        is_listed = is_listed and statement.kind == "expression_statement" and len(calls) < 4
        return ("entries", "shown") if is_listed and "log" not in statement.text.lower() else None

    def _may_filter(self, unit: Element, reads: list[Element]) -> bool:
        """A condition that holds in every query, such as one for a unique name, is no filter."""
        method = unit.enclosing(METHOD)
        name = method and method.child("name")
        if method and name and (_CHECKS.search(method.name) or self._columns.at(name)):
            return False
        # Without a test for a missing value, it would match no row.
        if unit.name == "eq" and len(unit.arguments) == 2 and not unit.enclosing("if_statement"):
            return False
        if self._set_of(reads) == "filters":
            return True
        return bool(re.search(r"null|Null|Empty|Blank|hasText|IfPresent", unit.text))

    def _set_of(self, mentions: list[Element]) -> str:
        for each in mentions:
            call, declared = call_named_by(each), self._code.variable(each)
            receiver = call and call.child("object")
            if receiver and self._is_filter(self._code.type_of(receiver) or ""):
                return "filters"
            run = declared and self.of.get(declared.declaration)
            if (run and run.over == "filters") or self._over(each) == "filters":
                return "filters"
        return "columns"

    def _is_accessor(self, call: Element) -> bool:
        return self._columns.accessed_by(call.name) is not None

    def is_read(self, mention: Element) -> bool:
        """Whether it gives a column's value."""
        if call := call_named_by(mention):
            return call.kind == CALL and not call.arguments and self._is_accessor(call)
        parent = mention.parent
        if mention.kind == STRING or parent is None or parent.child("name") == mention:
            return False
        value = parent if parent.child("field") == mention else mention
        return (
            value.parent is None or value.parent.child("left") != value or "=" not in _signs(value)
        )

    def _add_arguments(self, call: Element) -> None:
        takers = self._code.parameters_for(call)
        for argument, taker in zip(call.arguments, takers, strict=False):
            if run := self.of.get(taker.declaration):
                column = next(c for c, units in run.blocks.items() if taker.declaration in units)
                self._add((call, "arguments"), run.over, column, argument)
        if call.kind == CALL and call.child("object") and call not in self.of:
            self._add_link(call)
            self.links |= {call} & self.of.keys()

    def _add_link(self, call: Element) -> None:
        name = call.child("name") or call
        column = self._only(name, *call.arguments)
        if column is None or any(guards.is_sensitive(self._code, e) for e in call.arguments):
            return
        mentions = (m for each in call.arguments for m in each.find("identifier"))
        reads = [each for each in mentions if self._columns.at(each) and self.is_read(each)]
        if not reads:
            return
        chain = list(links_around(call))[-1]
        is_chained = chain != call or (call.child("object") or call).kind != "identifier"
        if is_chained and self._is_accessor(call) and self._columns.at(name):
            self._add((chain, "copies"), self._set_of(reads), column, call)
        elif CONDITION.fullmatch(call.name) and self._may_filter(call, reads):
            self._add((chain, "conditions"), "filters", column, call)
        elif call.name in ("append", "add") and len(call.arguments) == 2:
            self._add((chain, "entries"), "shown", column, call)


def links_around(call: Element) -> Iterator[Element]:
    """A call, and those that are made on its result."""
    yield call
    while (parent := call.parent) and parent.kind == CALL and parent.child("object") == call:
        yield (call := parent)


def _signs(operand: Element) -> list[str]:
    return [each.type for each in operand.node.parent.children] if operand.node.parent else []
