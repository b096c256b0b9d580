"""The loop that stands for a run of code, with a form for each kind of column."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Protocol

from dbjavagenix_tui.codegen.house.abstract.annotations import Annotations, Mark, comment_for
from dbjavagenix_tui.codegen.house.abstract.forms import forms_by_kind
from dbjavagenix_tui.codegen.house.jinja_text import by_kind, inside, value
from dbjavagenix_tui.codegen.house.printer import Piece
from dbjavagenix_tui.codegen.house.slice.code import Code, owner_of
from dbjavagenix_tui.codegen.house.slice.columns import Column
from dbjavagenix_tui.codegen.house.slice.runs import Run
from dbjavagenix_tui.java.elements import METHOD, Element

_DECLARATIONS = ("field_declaration", "formal_parameter", METHOD)
_JSON = "com.fasterxml.jackson.annotation.JsonProperty"


class Shows(Protocol):
    imports: set[str]

    def kind_of(self, column: Column, run: Run) -> str: ...

    def for_column(self, element: Element, column: Column, *, plain: bool = False) -> str: ...


def body_of(
    run: Run, pieces: dict[Element, Piece], gap: str, shows: Shows, code: Code, *, lines: bool
) -> str:
    """One turn of the loop. `gap` is the white space before each of its units."""
    samples: list[tuple[str, str]] = []
    marks = _marks(run, pieces, shows, code)
    for plain in (False, True):
        for column, units in run.blocks.items():
            parts = []
            for at, unit in enumerate(units):
                start = (pieces[unit].gap if at and pieces[unit].gap.isspace() else gap) or " " * at
                text = shows.for_column(unit, column, plain=plain)
                parts.append(_decorated(start, text, *marks.get(_role(unit), ("", [], " "))))
            samples.append((shows.kind_of(column, run), "".join(parts)))
    count = len(run.blocks)
    written, plainly = samples[:count], samples[count:]
    # A conversion that only one column has is that column's own.
    usual = [
        each
        for each in written
        if each[0] == "text"
        and "trim()" in each[1]
        and written.count(each) * 2 >= sum(kind == "text" for kind, _ in written)
    ]
    widest = max(len(units) for units in run.blocks.values())
    whole = [
        s
        for s, units in zip(plainly, run.blocks.values(), strict=True)
        if len(units) == widest or "addCriterion" in s[1]
    ]
    whole = [each for each in whole if each[1].strip() != "null"] or whole
    chosen = [*usual, *(each for each in whole if not (usual and each[0] == "text"))]
    forms = forms_by_kind(
        chosen, is_optional=run.over == "filters" and run.units[0].kind not in _DECLARATIONS
    )
    if usual and not any(kind != "text" for kind, _ in whole) and run.over != "filters":
        forms[""] = forms_by_kind(whole, is_optional=False)[""]
    return by_kind(forms, lines=lines)


def _role(unit: Element) -> tuple[object, ...]:
    """Tells a getter from a setter."""
    return unit.kind, len(unit.parameters), unit.text_of("type") == "void"


def _marks(
    run: Run, pieces: dict[Element, Piece], shows: Shows, code: Code
) -> dict[tuple[object, ...], tuple[str, list[Mark], str]]:
    """By role: the comment, the annotations, and what follows each of those."""
    members = defaultdict(list)
    for column, units in run.blocks.items():
        for unit in (each for each in units if each.kind in _DECLARATIONS):
            members[_role(unit)].append((column, unit))
    found = {}
    for role, each in members.items():
        annotations, first = Annotations(each, shows.for_column, shows.imports), each[0][1]
        marks = [*annotations.marks(), *_added(first, run, annotations, shows.imports, code)]
        on_own_lines = any(
            re.search(r"\n\s*(?:private|public|protected)", unit.text) for _, unit in each
        )
        is_inline = first.kind == "formal_parameter" and not on_own_lines
        found[role] = (
            comment_for([pieces[unit].before for _, unit in each]),
            marks,
            " " if is_inline else "\n",
        )
    return found


def _added(
    member: Element, run: Run, annotations: Annotations, imports: set[str], code: Code
) -> Iterator[Mark]:
    """What some tables need, though the feature shows no use of it."""
    owner = owner_of(member)
    is_component = (
        member.parent and member.parent.parent == owner and member.kind == "formal_parameter"
    )
    if run.over != "columns" or not (member.kind == "field_declaration" or is_component):
        return
    imports.add(_JSON)
    yield Mark("@JsonProperty(access = JsonProperty.Access.WRITE_ONLY)", "p.secret")
    if not re.search(r"(?:Resp|Response|View|Details|VO|Vo)$", owner.name) or "Req" in owner.name:
        yield Mark(
            "@JsonProperty(access = JsonProperty.Access.READ_ONLY)", "p.read_only and not p.secret"
        )
    if owner.has_annotation("Data", "ToString", "Value"):
        yield Mark("@lombok.ToString.Exclude", "p.secret")
    name = value("p.sql_string")
    if owner.has_annotation("Entity") and not annotations.has("Column"):
        stated = (each for each in owner.file.imports if ".persistence." in each)
        imports.add(f"{next(stated, 'jakarta.').partition('.')[0]}.persistence.Column")
        fixed = inside("if p.read_only", ", insertable = false, updatable = false")
        yield Mark(f'@Column(name = "{name}"{fixed})', "p.renamed or p.read_only")
    if owner.has_annotation("TableName") and not annotations.has("TableField"):
        imports.add("com.baomidou.mybatisplus.annotation.TableField")
        yield Mark(f'@TableField("{name}")', "p.renamed")


def _decorated(gap: str, text: str, comment: str, marks: list[Mark], separator: str) -> str:
    if separator == " " or "\n" not in gap:
        return (
            gap + "".join(inside(f"if {e.test}" * bool(e.test), f"{e.text} ") for e in marks) + text
        )
    blank, _, indent = gap.rpartition("\n")
    line = f"\n{indent}"
    annotations = (inside(f"if {e.test}" * bool(e.test), line + e.text, lines=True) for e in marks)
    return blank + (line + comment.rstrip() if comment else "") + "".join(annotations) + line + text
