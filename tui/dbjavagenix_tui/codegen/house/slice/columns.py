"""A feature's columns, as its entity declares them, and the code that mentions each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from dbjavagenix_tui.codegen.house import bookkeeping
from dbjavagenix_tui.codegen.house.slice.code import (
    STRING,
    Code,
    call_named_by,
    owner_of,
    receiver_of,
)
from dbjavagenix_tui.codegen.house.slice.guards import asks_who_calls
from dbjavagenix_tui.codegen.house.slice.neighbours import Neighbours
from dbjavagenix_tui.codegen.house.spelling import Spelling, shared_start
from dbjavagenix_tui.codegen.java.naming import property_name, words_of
from dbjavagenix_tui.codegen.mapping.column_meanings import marks_deleted
from dbjavagenix_tui.java.elements import ANNOTATIONS, CALL, METHOD, Element
from dbjavagenix_tui.java.expressions import string_of
from dbjavagenix_tui.java.scopes import class_of, lineage, qualified
from dbjavagenix_tui.java.syntax import simple_name
from dbjavagenix_tui.schema.model import Table

FILTER_CLASS = re.compile(r"Query|Filter|Criteria$|Search|(?:Page|List)(?:Req|Param|Form|DTO|Dto)")
CONDITION = re.compile(r"(?:eq|equal|ne|like|in|ge|gt|le|lt|between|contains)(?:[A-Z]\w*)?")
STATEMENT = re.compile(
    r'(?is)"+\s*(?:select\s.*\sfrom\s|insert\s+into\s|delete\s+from\s|update\s+\S+\s+set\s)'
)
_NAMES_A_COLUMN = re.compile(rf"{CONDITION.pattern}|(?:order|group)By\w*|by|asc|desc|select|join")
_SAYS_COLUMNS = re.compile(
    r"Mapping|Data[A-Z]\w+|Result|Arg|\w*EntityGraph|Json\w*Properties|Where|SQL\w+|Filter|OrderBy|\w+Default|ToString"
)
_PAGING = re.compile(r"page\w*|size|limit|offset|current|(?:sort|order)(?:By|Field|Dir\w*)\w*")
_MANAGED = re.compile(
    r"@(?:Created\w+|LastModified\w+|\w+Timestamp|Version|TableLogic|TenantId)\b|\bfill\s*="
)
_ACCESSOR = re.compile(r"(?:get|set|is|with)([A-Z]\w*)")
_ORDERED = re.compile(r"find(?!Top|First)\w*By\w*?(OrderBy\w+)")
_MAPPINGS = (("Column", "name"), ("JoinColumn", "name"), ("TableField", "value"))


class Part(Enum):
    KEY = auto()
    SHARED = auto()
    """Many tables have it. Its code is kept for those."""
    OWN = auto()
    """Its code shows how the project treats any column."""
    EXTRA = auto()
    """No column, but a list of children or a computed value."""


@dataclass(frozen=True)
class Column:
    field: str
    name: str
    type: str
    """Qualified. Empty where only a library's class declares it."""
    part: Part
    inherited: bool = False

    @property
    def kind(self) -> str:
        name = simple_name(self.type)
        return (
            "text" if name == "String" else "time" if re.search("Date|Time|Inst", name) else "other"
        )

    @property
    def is_business(self) -> bool:
        return self.part in (Part.OWN, Part.EXTRA)

    @property
    def is_lacking_mark(self) -> bool:
        """It marks deleted rows, and the new tables have no such column."""
        return self.part is Part.EXTRA and marks_deleted(self.name)


class Columns:
    """`table` is the feature's own, if it was read."""

    def __init__(self, code: Code, neighbours: Neighbours, table: Table | None) -> None:
        self.code = code
        self.by_field = {each.field: each for each in _of_entity(code, table)}
        self.key = next((e for e in self.by_field.values() if e.part is Part.KEY), None)
        self.own = [each for each in self.by_field.values() if each.part is Part.OWN]
        self.holders = [each for each in code.classes if self._holds_columns(each)]
        for holder in self.holders:
            self._add_extras(holder, neighbours)
        self.by_name = {each.name.lower(): each for each in reversed(self.by_field.values())}
        named = (each for each in self.by_field.values() if each.part is not Part.KEY)
        longest = sorted(named, key=lambda each: -len(each.field))
        self._spellings = [(Spelling(words_of(e.field), counted=False), e) for e in longest]
        self._found: dict[Element, Column | None] = {}

    def _holds_columns(self, owner: Element) -> bool:
        is_bean = owner.has_annotation("Service", "Component", "Repository", "RestController")
        if (
            is_bean
            or owner.kind in ("interface_declaration", "enum_declaration")
            or owner == self.code.controller
        ):
            return False
        if owner.enclosing("class_declaration") and "Criteri" in owner.name:
            return False
        fields = (f for each in lineage(owner) for f in each.fields if _is_instance(f))
        return any(f.name in self.by_field for f in fields) or bool(FILTER_CLASS.search(owner.name))

    def _add_extras(self, holder: Element, neighbours: Neighbours) -> None:
        for field in filter(_is_instance, holder.fields):
            name, column = field.name, "_".join(words_of(field.name))
            if name in self.by_field or _PAGING.fullmatch(name):
                continue
            twin = next((e for e in self.by_field.values() if e.name == column), None)
            is_usual = neighbours.declare(holder.name, name) and not re.search("(?i)key|word", name)
            if twin and twin.part is not Part.KEY:
                self.by_field[name] = Column(name, column, _type(field), twin.part)
            elif not (is_usual or twin or re.fullmatch(r"ids?|\w*[iI]dList", name)):
                self.by_field[name] = Column(name, column, _type(field), Part.EXTRA)

    def within(self, element: Element) -> set[Column]:
        return set(filter(None, map(self.at, element.find("identifier", STRING))))

    def at(self, leaf: Element) -> Column | None:
        """The column that an identifier or a string stands for."""
        if leaf not in self._found:
            self._found[leaf] = self._in_string(leaf) if leaf.kind == STRING else self._named(leaf)
        return self._found[leaf]

    def accessed_by(self, method: str) -> Column | None:
        found = _ACCESSOR.fullmatch(method)
        names = (found[1][0].lower() + found[1][1:], found[1], f"is{found[1]}") if found else ()
        return next(filter(None, map(self.by_field.get, (method, *names))), None)

    def _named(self, name: Element) -> Column | None:
        parent = name.parent
        if call := call_named_by(name):
            return self._called(name.text, call)
        if parent and parent.kind == METHOD:
            is_holder = owner_of(name) in self.holders
            return (self.accessed_by(name.text) if is_holder else None) or self._part_of(name.text)
        column = self.by_field.get(name.text)
        if column is None or parent is None:
            return None
        if (declared := self.code.variable(name)) is None:
            is_field = parent.kind == "field_access" and parent.child("field") == name
            return column if is_field and self.code.is_own(parent.child("object")) else None
        if owner_of(declared).kind == "enum_declaration":
            return column if declared.kind == "enum_constant" else None
        written = declared.declaration.type_name
        holder = declared.declaration.parent
        is_component = holder and holder.parent and holder.parent.kind == "record_declaration"
        if declared.declaration.kind == "field_declaration" or is_component:
            return column if column.inherited or owner_of(declared) in self.holders else None
        is_alike = written.lower() in ("string", simple_name(column.type).lower())
        in_holder = owner_of(declared) in self.holders and written not in self.code.class_names
        return column if is_alike or in_holder else None

    def _called(self, method: str, call: Element) -> Column | None:
        receiver = receiver_of(call)
        is_own = self.code.is_own(receiver)
        if is_own is False:
            return None
        column = self.accessed_by(method)
        if column is None:
            is_declared = self.code.targets(call) or re.match("and[A-Z]", method)
            return self._part_of(method) if is_declared else None
        written = simple_name(self.code.type_of(receiver or call) or "") if receiver else ""
        if receiver is None or written:
            owners = {written} if receiver else {owner_of(call).name}
            return column if any(each.name in owners for each in self.holders) else None
        is_built = re.search(r"[bB]uilder\(\)|^new ", receiver.text) or receiver.kind != CALL
        return column if method != column.field or is_built else None

    def _part_of(self, method: str) -> Column | None:
        """`findByTitle` and `checkTitleUnique` are about the title."""
        named = list(self._named_in(method.removesuffix(self.own_order(method))))
        return next((each for each in named if each.is_business), named[0] if named else None)

    def own_order(self, method: str) -> str:
        """The end of a derived query's name, if that sorts by a column of its own."""
        found = _ORDERED.fullmatch(method)
        is_own = found and any(each.is_business for each in self._named_in(found[1]))
        return found[1] if found and is_own else ""

    def _named_in(self, method: str) -> Iterator[Column]:
        own = self.code.own
        for spelling, column in self._spellings:
            is_its_name = any(each.words == spelling.words for each in own.spellings)
            for found in spelling.matches(method):
                is_criterion = re.search(r"(?:By|And|Or|^and)$", method[: found.start()])
                if is_criterion or (column.is_business and found.start() and not is_its_name):
                    yield column
                    # `createUser` in `findByCreateUserName` is no second column.
                    method = method.replace(found[0], "X" * len(found[0]))

    def _in_string(self, string: Element) -> Column | None:
        holder = string.enclosing(*ANNOTATIONS, CALL, METHOD)
        if STATEMENT.match(string.text) and not (holder and holder.kind in ANNOTATIONS):
            words = re.findall(r"\w+", string.text)
        elif holder is None or holder.kind == METHOD:
            return None
        elif holder.kind == CALL:
            name = re.sub(r"^\w+\.|`", "", string.text[1:-1])
            is_path = holder.name == "get" and holder.text_of("object") == "root"
            words = [name] if is_path or _NAMES_A_COLUMN.fullmatch(holder.name) else []
            if holder.name in ("last", "setOrderByClause", "apply"):
                words = re.findall(r"\w+", name)
        else:
            says = _SAYS_COLUMNS.fullmatch(simple_name(holder.name))
            words = re.findall(r"(?<![\w.])\w+", string.text) if says else []
            is_name = string.parent and string.parent.text_of("key") == "name"
            if is_name and holder.name in ("ApiImplicitParam", "Parameter"):
                words.append(string.text[1:-1])
            if holder.name == "Mapping":
                words += (each.rpartition(".")[2] for each in re.findall(r"[\w.]+", string.text))
        found = filter(None, (self.by_field.get(w) or self.by_name.get(w.lower()) for w in words))
        return max(found, key=lambda each: each.part.value, default=None)


def _of_entity(code: Code, table: Table | None) -> Iterator[Column]:
    classes = lineage(code.entity)
    fields = [(f, at > 0) for at, e in enumerate(classes) for f in e.fields if _is_instance(f)]
    fields = list(
        {field.name: (field, inherited) for field, inherited in reversed(fields)}.values()
    )[::-1]
    in_table = {each.name.lower() for each in table.columns} if table else set()
    key = _key([field for field, _ in fields], code, table)
    is_plain = code.own.entity.table is None
    beans = (e for e in code.own.classes if e.bean and not e.name.endswith("Repository"))
    knows_caller = any(asks_who_calls(code.own.feature.sources.text(e.path)) for e in beans)
    # Below another feature's route, each row belongs to a row of that feature.
    route = "".join(shared_start(f"{e.path}/" for e in code.own.feature.handlers if e.operation))
    in_route = {"_".join(words_of(each)) for each in re.findall(r"\{(\w+)\}/", route)}
    marks = _marks(code, in_table)
    seen = set()
    for field, inherited in fields:
        name = column_name(field)
        if is_plain and in_table and name not in in_table:
            name = next((e for e in in_table if words_of(e) == words_of(field.name)), name)
        is_stored = _is_stored(field) and not (is_plain and in_table and name not in in_table)
        is_link = name in ("user_id", "member_id") and not knows_caller
        is_shared = (
            inherited or name in in_route | marks or (bookkeeping.is_shared(name) and not is_link)
        )
        is_shared = is_shared or bool(_MANAGED.search(field.declaration.text))
        part = Part.KEY if field == key else Part.SHARED if is_shared else Part.OWN
        if name.lower() in code.own.without:
            part = Part.EXTRA
        if part is Part.OWN and not (is_stored and _is_value(field)):
            part = Part.EXTRA
        if is_stored or not inherited or (is_plain and _is_stored(field) and _is_value(field)):
            seen.add(name.lower())
            yield Column(field.name, name, _type(field), part, inherited)
    for name in sorted(code.own.without - seen):
        seen.add(name)
        yield Column(property_name(name), name, "", Part.EXTRA, inherited=True)
    for name in sorted(marks - seen):
        seen.add(name)
        yield Column(property_name(name), name, "", Part.SHARED, inherited=True)
    parents = [each for owner in classes for each in owner.children_of("superclass")]
    if any(class_of(each.text, each) is None for each in parents):
        # What the table has and no source declares, a library's base class must.
        for name in sorted(in_table - seen):
            is_key = key is None and table is not None and table.primary_key == (name,)
            if is_key or bookkeeping.is_shared(name) or name == "status":
                yield Column(
                    property_name(name), name, "", Part.KEY if is_key else Part.SHARED, True
                )


def _marks(code: Code, in_table: set[str]) -> set[str]:
    """The columns by which its SQL marks a row as deleted, whatever they are called."""
    own = code.own
    paths = (*own.mappers, *(each.path for each in own.classes))
    text = "\n".join(map(own.feature.sources.text, paths)).lower()
    found = re.findall(r"\bset\s+`?(\w+)`?\s*=\s*(?:'\w'|\d|true|now\(\))\s+where\b", text)
    tested = (
        e
        for e in found
        if re.search(rf"\b(?:where|and)\s+(?:\w+\.)?`?{e}`?\s*(?:[=!<]+>?\s*['\df]|is null)", text)
    )
    return {each for each in tested if each in in_table or not in_table}


def _key(fields: list[Element], code: Code, table: Table | None) -> Element | None:
    marked = [each for each in fields if each.declaration.has_annotation("Id", "TableId")]
    if len({each.name for each in marked}) > 1 or (table and len(table.primary_key) > 1):
        return None
    names = [*(table.primary_key if table else ()), "id"]
    names += ("_".join((*each.words, "id")) for each in code.own.spellings)
    named = (each for name in names for each in fields if column_name(each) == name.lower())
    return next(iter((*marked, *named)), None)


def column_name(field: Element) -> str:
    declaration = field.declaration
    for annotation, argument in (*_MAPPINGS, ("TableId", "value")):
        if name := string_of((declaration.annotation(annotation) or {}).get(argument)):
            return name.strip('`"\\')
    is_reference = declaration.has_annotation("ManyToOne", "OneToOne")
    return "_".join((*words_of(field.name), *["id"] * is_reference))


def _is_instance(field: Element) -> bool:
    return field.kind != "enum_constant" and "static" not in field.declaration.modifiers


def _is_stored(field: Element) -> bool:
    declaration = field.declaration
    is_many = re.match(r"(?:List|Set|Collection|Map)<", declaration.text_of("type"))
    is_left_out = re.search(r"@Transient|exist\s*=\s*false|mappedBy|\btransient ", declaration.text)
    return not (is_many or is_left_out)


def _is_value(field: Element) -> bool:
    declared = class_of(field.declaration.text_of("type"), field)
    return declared is None or declared.kind == "enum_declaration"


def _type(field: Element) -> str:
    return qualified(field.declaration.text_of("type"), field)
