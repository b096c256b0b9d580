"""Keeps what any feature of the project would have, and says what was left out."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from dbjavagenix_tui.codegen.house.business.others import Others
from dbjavagenix_tui.codegen.house.business.removal import Removal, is_assigned
from dbjavagenix_tui.codegen.house.business.statements import is_statement
from dbjavagenix_tui.codegen.house.pick.handlers import WRITES, Handler, is_mapped
from dbjavagenix_tui.codegen.house.slice import guards
from dbjavagenix_tui.codegen.house.slice.code import CALLS, NAMES, STRING, Code, owner_of
from dbjavagenix_tui.codegen.house.slice.columns import CONDITION, Columns, Part
from dbjavagenix_tui.codegen.house.slice.neighbours import Neighbours
from dbjavagenix_tui.codegen.house.slice.runs import Runs
from dbjavagenix_tui.codegen.recipe.style import Operation
from dbjavagenix_tui.java.elements import ANNOTATIONS, CALL, CONSTRUCTOR, FIELDS, METHOD, Element

_CALLED_BY_A_FRAMEWORK = re.compile(
    r"(?:Pre|Post)(?:Persist|Update|Remove|Load|Construct)|InitBinder|ModelAttribute"
    r"|ExceptionHandler|Autowired|Resource|(?:Before|After)Mapping"
)
_WRITES = re.compile(
    r"(?i)save|insert|update|delete|remove|persist|merge|create|add|drop|submit|edit"
)
_FIXED = re.compile(r'^(?:\d+|true|false|"[^"]*")$|\b[A-Z]\w*\.[A-Z_]+\b')
_DELETES = (Operation.DELETE, Operation.DELETE_MANY)
_MARKED_BY_A_LIBRARY = re.compile(r"@TableLogic\b")
_OBJECT_METHODS = ("equals", "hashCode")


@dataclass(frozen=True)
class Convention:
    texts: dict[str, str]
    """The classes that remain, by path."""
    handlers: list[Handler]
    removed: frozenset[tuple[str, str]]
    """The methods that are gone, each with the name of its class."""
    left_out: list[str]
    lost: list[Element]
    """What is gone from the remaining handlers, and may have checked a right or narrowed rows."""


def convention_of(
    columns: Columns, neighbours: Neighbours, unusable: Collection[Element]
) -> Convention:
    """`unusable` are the methods whose SQL serves only this feature."""
    return _Sorting(columns, neighbours).run(unusable)


class _Sorting:
    def __init__(self, columns: Columns, neighbours: Neighbours) -> None:
        self._columns, self._neighbours = columns, neighbours
        self._code: Code = columns.code
        self._runs = Runs(columns)
        self._others = Others(self._code, neighbours)
        self._removal = Removal(columns, self._runs)

    def run(self, unusable: Collection[Element]) -> Convention:
        code, removal = self._code, self._removal
        every = {self._method(each): each for each in code.own.feature.handlers}
        for method, handler in every.items():
            if not (handler.operation or self._neighbours.serve(handler)) or _takes_file(method):
                removal.drop_method(method)
            if handler.operation in _DELETES and self._deletes_by_lacking_mark():
                removal.drop_method(method)
            if self._has_own_column_in_path(method):
                removal.drop_method(method)
        for each in (*unusable, *self._business()):
            removal.drop(each)
        self._drop_arguments_of_gone_fields()
        removal.settle()
        widened = [method for method in every if any(self._lost({method: every[method]}))]
        safe = {e.operation for m, e in every.items() if not (m in widened or removal.is_gone(m))}
        for method, handler in every.items():
            # Without its business logic, an extra handler or a second list has another meaning.
            is_changed = not handler.operation and not self._is_intact(method)
            is_spare = handler.operation in (None, *safe & {Operation.LIST, Operation.GET})
            is_idle = handler.operation in WRITES and not self._writes(method)
            if is_idle or is_changed or (is_spare and method in widened):
                removal.drop_method(method)
        kept = {method: each for method, each in every.items() if not removal.is_gone(method)}
        lost = list(self._lost(kept))
        self._drop_unused(kept)
        methods = (each for overloads in code.methods.values() for each in overloads)
        present = {
            (owner_of(e).name, e.name): not removal.is_gone(e)
            for e in sorted(methods, key=lambda e: not removal.is_gone(e))
        }
        return Convention(
            self._texts(),
            list(kept.values()),
            frozenset(name for name, is_there in present.items() if not is_there),
            [f"{each.verb} {each.path}" for method, each in every.items() if method not in kept],
            lost,
        )

    def _method(self, handler: Handler) -> Element:
        """The same method in this parse of the files."""
        own = self._code.methods.get(handler.method.name, ())
        place = handler.method.file.path, handler.method.node.start_byte
        return next((e for e in own if (e.file.path, e.node.start_byte) == place), handler.method)

    def _has_own_column_in_path(self, handler: Element) -> bool:
        """With optional filters in that column's place, it would answer with every row."""
        taken = (each.declaration for each in handler.parameters)
        in_path = (each for each in taken if each.has_annotation("PathVariable"))
        return any(column.is_business for e in in_path for column in self._columns.within(e))

    def _deletes_by_lacking_mark(self) -> bool:
        """Where a library sets the mark, it removes the row once the field is gone."""
        own = self._code.own
        marks = [each.name for each in self._columns.by_field.values() if each.is_lacking_mark]
        marks = [each for each in marks if each.lower() in own.without]
        if not (marks and _MARKED_BY_A_LIBRARY.search(self._code.entity.text)):
            return bool(marks)
        texts = (*map(own.feature.sources.text, own.mappers), *self._code.texts.values())
        text = "".join(each for each in texts if each != self._code.texts[own.entity.path])
        return bool(re.search(r"(?i)\bupdate\b[^;<]*\bset\b|\.set(?:Is)?Del", text))

    def _business(self) -> Iterator[Element]:
        columns, runs = self._columns, self._runs
        for leaf in self._code.find(*NAMES, STRING):
            column = columns.at(leaf) if leaf.kind != "type_identifier" else None
            if column and column.is_business:
                if not (runs.holds(leaf) or (column.part is Part.OWN and is_description(leaf))):
                    yield leaf
            elif (
                not column
                and leaf.kind != STRING
                and (self._others.is_business(leaf) or self._is_for_lacking_tenant(leaf))
                and not self._is_for_shared(leaf)
                and not runs.holds(leaf)
            ):
                yield leaf
        for pair in self._code.find("element_value_pair"):
            if pair.text_of("key") in ("indexes", "uniqueConstraints"):
                self._removal.gone.add(pair)

    def _is_for_lacking_tenant(self, leaf: Element) -> bool:
        """A class such as TenantGuard has no work in a table without tenants."""
        is_lacking = any(each.startswith("tenant") for each in self._code.own.without)
        return is_lacking and leaf.text.startswith("Tenant") and not self._code.names_own(leaf.text)

    def _is_for_shared(self, leaf: Element) -> bool:
        """The field of a shared column may have the type of another feature's entity."""
        member = leaf.enclosing("field_declaration", METHOD)
        name = member and (member.declarators[0] if member.declarators else member).child("name")
        column = name and owner_of(leaf) in self._columns.holders and self._columns.at(name)
        return bool(column and column.part is Part.SHARED)

    def _drop_arguments_of_gone_fields(self) -> None:
        removal = self._removal
        for call in self._code.find("object_creation_expression"):
            takers = self._code.parameters_for(call)
            pairs = zip(call.arguments, takers, strict=False)
            removal.gone.update(each for each, taker in pairs if removal.is_gone(taker))
        for owner in self._code.classes:
            pair = [each for each in owner.members if each.name in _OBJECT_METHODS]
            if not all(map(self._is_intact, pair)):
                removal.gone.update(pair)

    def _is_intact(self, method: Element) -> bool:
        return not any(each in self._removal.gone for each in method.find())

    def _reached(self, start: Iterable[Element], *, as_written: bool = False) -> list[Element]:
        found = list(start)
        for method in found:
            calls = (c for c in method.find(*CALLS) if as_written or not self._removal.is_gone(c))
            targets = (
                t
                for call in calls
                for each in self._code.targets(call)
                for t in self._code.family(each)
            )
            found += (each for each in dict.fromkeys(targets) if each not in found)
        return found

    def _writes(self, handler: Element) -> bool:
        """Whether it still stores anything, if it ever did."""

        def stores(as_written: bool) -> bool:
            methods = self._reached([handler], as_written=as_written)
            return any(
                _WRITES.search(call.name)
                and not any(t.child("body") for t in self._code.targets(call))
                for method in methods
                for call in method.find(CALL)
                if as_written or not self._removal.is_gone(call)
                if self._is_on_storage(call)
            )

        return stores(False) or not stores(True)

    def _is_on_storage(self, call: Element) -> bool:
        receiver = call.child("object")
        is_own = self._code.is_own(receiver) or re.search(
            "(?i)mapper|dao|repo|manager", call.text_of("object")
        )
        return bool(is_own) and self._columns.accessed_by(call.name) is None

    def _lost(self, handlers: Mapping[Element, Handler]) -> Iterator[Element]:
        """What the handlers ran and no longer do, if it may have checked a right or hidden rows."""
        readers = (m for m, each in handlers.items() if each.operation not in WRITES)
        reading = self._reached(readers, as_written=True)
        yield from filter(
            self._is_lost_mark, (a for c in self._code.classes for a in c.annotations)
        )
        for method in self._reached(handlers, as_written=True):
            for part in (each for each in _parts(method) if not self._runs.holds(each)):
                if part.kind in ANNOTATIONS:
                    yield from filter(self._is_lost_mark, [part])
                elif self._checked(part) or self._narrowed(part, method in reading):
                    yield part

    def _is_lost_mark(self, annotation: Element) -> bool:
        is_changed = any(map(self._removal.is_gone, annotation.find()))
        may_guard = guards.is_check(annotation) or guards.is_sensitive(self._code, annotation)
        is_lost = annotation in self._removal.gone or (is_changed and may_guard)
        return is_lost and not guards.is_documentation(annotation)

    def _checked(self, part: Element) -> bool:
        # A loop puts the request's value where an argument had the caller's.
        looped = (each for each in part.find() if each in self._runs.of)
        gone = [each for each in part.find(CALL, "identifier") if self._removal.is_gone(each)]
        gone += (each for each in looped if each not in self._runs.links)
        return not self._only_stamps(part) and any(
            guards.is_sensitive(self._code, each)
            or (each.kind == CALL and self._others.may_check(each))
            for each in gone
        )

    def _narrowed(self, part: Element, is_read: bool) -> bool:
        """Whether it gave a query a fixed value for a column, as a condition or an argument."""
        removal = self._removal
        if {each.is_lacking_mark for each in self._columns.within(part)} == {True}:
            return False
        for call in part.find(CALL):
            is_gone = removal.is_gone(call) or call in removal.replaced
            fixed = [each for each in call.arguments[-1:] if _FIXED.search(each.text)]
            is_setter = call.name.startswith("set") and self._columns.accessed_by(call.name)
            is_condition = CONDITION.fullmatch(call.name) or re.match("and[A-Z]", call.name)
            is_query = call.name != "equals" and (is_setter or is_condition)
            if is_gone and is_read and ((fixed and is_query) or call.name == "filter"):
                return True
            if is_gone or _WRITES.search(call.name):
                continue
            if is_read and any(map(self._is_imposed, call.arguments)):
                return True
            if any(each in removal.gone and _FIXED.search(each.text) for each in call.arguments):
                return True
        return False

    def _is_imposed(self, argument: Element) -> bool:
        """Whether it filters by a value that no request gives. A loop has null in its place."""
        is_filter = argument in self._runs.of and argument not in self._runs.links
        is_filter = is_filter and self._runs.of[argument].over == "filters"
        return is_filter and argument.text != "null" and not self._columns.within(argument)

    def _only_stamps(self, part: Element) -> bool:
        """Looking the caller up decides nothing by itself."""
        is_local = part.kind == "local_variable_declaration"
        return (
            is_local
            and not guards.checks_in(part)
            and all(c.name.startswith("get") and not c.arguments for c in part.find(CALL))
        )

    def _drop_unused(self, handlers: Iterable[Element]) -> None:
        code, removal = self._code, self._removal
        methods = [each for overloads in code.methods.values() for each in overloads]
        roots = (each for each in methods if not removal.is_gone(each) and self._is_wanted(each))
        fields = [each for owner in code.classes for each in owner.members if each.kind in FIELDS]
        reached = set(self._reached([*handlers, *roots, *fields]))
        removal.gone.update(each for each in methods if each not in reached)
        for field in fields:
            uses = [each for each in removal.uses[field] if not is_assigned(each)]
            is_data = owner_of(field) in self._columns.holders and "static" not in field.modifiers
            is_used = any(not removal.is_gone(each) for each in uses)
            is_idle = not uses and (
                field.declarators[0].child("value")
                or (
                    owner_of(field) != code.controller
                    and "final" not in field.modifiers
                    and not field.annotations
                )
            )
            is_data = is_data or owner_of(field).kind == "enum_declaration"
            if not (is_data or is_used or is_idle or removal.is_gone(field)):
                self._drop_field(field)

    def _drop_field(self, field: Element) -> None:
        removal = self._removal
        assignments = (each.enclosing("assignment_expression") for each in removal.uses[field])
        values = [each.child("right") for each in assignments if each and not removal.is_gone(each)]
        removal.drop_variable(field)
        for declared in (self._code.variable(each) for each in values if each):
            if declared and all(map(removal.is_gone, removal.uses[declared])):
                setter = declared.enclosing(METHOD)
                removal.drop(setter or declared)

    def _is_wanted(self, method: Element) -> bool:
        owner, name = owner_of(method), method.child("name")
        if (
            is_mapped(method)
            or owner.kind == "enum_declaration"
            or self._runs.holds(method)
            or method.kind == CONSTRUCTOR
        ):
            return True
        if any(_CALLED_BY_A_FRAMEWORK.fullmatch(each.name) for each in method.annotations):
            return True
        if self._removal.overrides_a_library(method) or (
            name and owner in self._columns.holders and self._columns.accessed_by(method.name)
        ):
            return True
        # What XML or a mapping library calls is not seen.
        is_plain = (
            owner.kind == "class_declaration"
            and not (owner.annotations or owner.supertypes)
            and "private" not in method.modifiers
        )
        return is_plain and owner not in self._columns.holders

    def _texts(self) -> dict[str, str]:
        """Without the classes that nothing names any more."""
        code, removal = self._code, self._removal
        texts = {
            path: removal.source(root, 0, root.node.start_byte) + removal.text(root)
            for path, root in code.roots.items()
        }
        words = {
            path: {
                e.text
                for top in root.types()[:1]
                for e in top.find(*NAMES)
                if not removal.is_gone(e)
            }
            for path, root in code.roots.items()
        }
        kept = list(dict.fromkeys((code.controller.file.path, code.entity.file.path)))
        for path in kept:
            for other in (each for each in texts if each not in kept):
                top = code.class_at(other)
                interfaces = [
                    e.text.partition("<")[0]
                    for e in top.supertypes
                    if e.parent and e.parent.kind != "superclass"
                ]
                if top.name in words[path] or code.class_at(path).name in interfaces:
                    kept.append(other)
        return {path: texts[path] for path in kept}


def is_description(leaf: Element) -> bool:
    """Whether it stands in a `toString` that adds the columns up."""
    method, total = leaf.enclosing(METHOD), leaf.enclosing("binary_expression")
    return bool(method and method.name == "toString" and total and total.text_of("operator") == "+")


def _parts(method: Element) -> Iterator[Element]:
    """Its annotations, conditions and simple statements."""
    for each in method.find():
        if each.kind in ANNOTATIONS:
            yield each
        elif is_statement(each):
            head = each.child("condition") or (each.child("body") and each.child("value"))
            if head or not each.child("body"):
                yield head or each


def _takes_file(method: Element) -> bool:
    return "MultipartFile" in method.text_of("parameters")
