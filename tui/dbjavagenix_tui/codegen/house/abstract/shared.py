"""Decides which code for a shared column a table can do without, and which columns it must have."""

import re

from dbjavagenix_tui.codegen.house import bookkeeping
from dbjavagenix_tui.codegen.house.slice import guards
from dbjavagenix_tui.codegen.house.slice.code import STRING, owner_of
from dbjavagenix_tui.codegen.house.slice.columns import CONDITION, Column, Columns, Part
from dbjavagenix_tui.codegen.house.slice.runs import BLOCKS
from dbjavagenix_tui.codegen.mapping.column_meanings import marks_deleted
from dbjavagenix_tui.java.elements import ANNOTATIONS, CALL, CONSTRUCTOR, METHOD, Element
from dbjavagenix_tui.java.scopes import lineage

_NARROWS = re.compile(r"@(?:TenantId|Filter|PostLoad)\b")


class SharedCode:
    def __init__(self, columns: Columns) -> None:
        self._columns, self._code = columns, columns.code
        is_mapped = columns.code.own.entity.table is not None
        shared = [each for each in columns.by_field.values() if each.part is Part.SHARED]
        self.needs = {each.name for each in shared if each.inherited and is_mapped}
        parents = "".join(each.text for each in lineage(self._code.entity)[1:])
        self.tested = set(self.needs) if _NARROWS.search(parents) else set()
        """Those of `needs` that its code does more with than to set them."""
        self._units: dict[Element, set[Column]] = {}
        for leaf in self._code.find("identifier", STRING):
            column = columns.at(leaf)
            if column is None or column.part is not Part.SHARED:
                continue
            unit = self._unit_of(leaf, column)
            if unit is None or self._is_essential(unit, column):
                self.needs.add(column.name)
                self.tested.update([column.name] * (not leaf.text.startswith("set")))
            elif not column.inherited:
                self._units.setdefault(unit, set()).add(column)
        for call in self._code.find(
            "object_creation_expression", "explicit_constructor_invocation"
        ):
            for argument, taker in zip(
                call.arguments, self._code.parameters_for(call), strict=False
            ):
                if found := self._units.get(taker.declaration):
                    self._units[argument] = found

    def columns_of(self, unit: Element) -> list[str]:
        """Those that a table must have to get this member, statement, argument or link."""
        return sorted({each.name for each in self._units.get(unit, ())} - self.needs)

    def _unit_of(self, leaf: Element, column: Column) -> Element | None:
        inner = leaf
        for each in leaf.ancestors():
            parent = each.parent or each
            is_data = owner_of(each) in self._columns.holders
            if each.kind in ANNOTATIONS:
                return each if guards.is_documentation(each) else None
            if each.kind == METHOD:
                return each if is_data or "addCriterion" in each.text else None
            if each.kind in ("field_declaration", "enum_constant"):
                return each
            if each.kind == "formal_parameter":
                taker = parent.parent
                return each if is_data and taker and taker.kind != METHOD else self._accessor(each)
            if parent.kind == "argument_list" and parent.parent and parent.parent.kind != CALL:
                takers, at = self._code.parameters_for(parent.parent), parent.children.index(each)
                if takers[at:] and takers[at].name == column.field:
                    return each
            receiver = each.child("object")
            if (
                each.kind == CALL
                and receiver
                and receiver.kind != "identifier"
                and inner != receiver
            ):
                is_link = CONDITION.fullmatch(each.name) or (
                    each.name == "append" and len(each.arguments) == 2
                )
                if each.arguments and (is_link or self._columns.accessed_by(each.name)):
                    return each
            if accessor := self._accessor(each):
                return accessor
            if parent.kind in BLOCKS:
                is_simple = each.kind == "expression_statement" or (
                    each.kind == "if_statement" and not each.child("alternative")
                )
                return each if is_simple else self._describing(each)
            inner = each
        return None

    def _accessor(self, place: Element) -> Element | None:
        method = place.enclosing(METHOD)
        if method is None or (name := method.child("name")) is None:
            return None
        is_data = owner_of(method) in self._columns.holders or "addCriterion" in method.text
        return method if is_data and self._columns.at(name) else None

    def _describing(self, statement: Element) -> Element | None:
        method = statement.enclosing(METHOD)
        return statement if method and method.name == "toString" else None

    def _is_essential(self, unit: Element, column: Column) -> bool:
        """Without it, a delete would do nothing, or a caller would reach the rows of others."""
        if unit.has_annotation("TenantId"):
            return True
        method = unit.enclosing(METHOD, CONSTRUCTOR)
        is_plumbing = method is None or (
            owner_of(unit) in self._columns.holders and not CONDITION.fullmatch(unit.name)
        )
        is_copy = (
            unit.kind != "if_statement"
            and not CONDITION.fullmatch(unit.name)
            and sum(self._columns.at(e) == column for e in unit.find("identifier")) > 1
        )
        is_sensitive = guards.is_sensitive(self._code, unit)
        if (
            unit.kind == "if_statement"
            and is_sensitive
            and any(unit.find("throw_statement", "return_statement"))
        ):
            return True
        if (
            is_plumbing
            or (is_copy and not is_sensitive)
            or (unit.parent and unit.parent.kind == "argument_list" and unit.kind != CALL)
        ):
            return False
        if bookkeeping.is_scope(column.name) or marks_deleted(column.name):
            return True
        return is_sensitive and any(CONDITION.fullmatch(each.name) for each in unit.find(CALL))
