"""The relations that a table's API will have."""

from collections.abc import Sequence

from textual.content import Content

from dbjavagenix_tui.codegen.recipe.model import RelationKind
from dbjavagenix_tui.ui.widgets.styled_text import (
    BLANK,
    HEADING,
    MUTED,
    NAME,
    WARN,
    clean,
    fit,
    line,
    tick_box,
    wrapped,
)
from dbjavagenix_tui.workflow.recipe.relation_choices import RelationChoice

_WORDS = {
    RelationKind.REFERENCE: "a row of {target}",
    RelationKind.CHILDREN: "its rows of {target}",
    RelationKind.LINKS: "links to {target}",
    RelationKind.TREE: "as a tree",
}


def relation_row(choice: RelationChoice, name_cells: int, width: int) -> Content:
    name = fit(clean(choice.name, NAME if choice.on else MUTED), min(name_cells, width // 2))
    what = _WORDS[choice.setting.kind].format(target=choice.setting.target)
    inferred = clean(" inferred" * choice.inferred, WARN)
    return fit(line(tick_box(choice.on), " ", name, "  ", (what, MUTED), inferred), width)


def relation_lines(choices: Sequence[RelationChoice] | str, width: int) -> list[Content]:
    """A line for each relation. Given a sentence that says why they are not known, shows that."""
    if isinstance(choices, str) or not choices:
        note = str(choices or "No relation starts here and ends at a ticked table.")
        return [clean("In the API", HEADING), *wrapped(note, width, MUTED), BLANK]
    cells = max(len(each.name) for each in choices)
    rows = (relation_row(each, cells, width) for each in choices)
    return [line(("In the API", HEADING), ("  e edits them", MUTED)), *rows, BLANK]
