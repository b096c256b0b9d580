"""The last guard refuses a merge that forgets an edit, however small, and no sound one."""

import pytest

from dbjavagenix_tui.changes.guard import Guard, refusal
from dbjavagenix_tui.changes.merge import files
from dbjavagenix_tui.changes.model import Change, Status
from dbjavagenix_tui.changes.write import write
from dbjavagenix_tui.errors import UserError
from tests.changes.project import ENTITY, PAGES
from tests.changes.samples import BOOK

EDITS = {
    "an operator": ('+ " id=" + id', '+ " id=" + id * id'),
    "brackets": ('" id=" + id', '" id=" + (id)'),
    "a sign in a string": ('" id="', '", id="'),
    "the order of words": ("this.title = title;", "title = this.title;"),
    "a line made a comment": ("copy.setId(id);", "// copy.setId(id);"),
    "words that the generator adds too": ("return copy;", "copy.setId(id); return copy;"),
    "a line of such words": ("Book();", "Book();\n        copy.copy();"),
    "another import": ("java.io.Serializable", "shop.own.Serializable"),
    "a further import": ("Serializable;", "Serializable;\nimport shop.own.Long;"),
    "a wildcard": ("Serializable;", "Serializable;\nimport shop.own.*;"),
}
LAYOUTS = {
    "a paragraph tag": ("The title column.", "\n     * <p>The title\n     * column.\n    "),
    "a split string": ('" title="', '" "\n                + "title="'),
    "a wrapped line": ("this.title = title;", "this.title =\n                title;"),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_edit_that_the_merge_forgets_stops_the_write(project, monkeypatch, edit):
    project.edit(ENTITY, *edit)
    assert refusal(project.plan(book=PAGES)) is None
    text, before = project.read(ENTITY), project.state()
    line = text[: text.index(edit[1]) + len(edit[1])].count("\n") + 1
    monkeypatch.setattr(files, "merge", lambda *texts: files.Merged(texts[-1], texts[-1]))
    with pytest.raises(UserError) as error:
        write(project.plan(book=PAGES))
    assert error.value.cause == f"hand-written lines would be lost: {ENTITY}:{line}."
    assert project.state() == before


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_what_a_formatter_wrote_may_go_with_its_column_or_its_table(project, layout):
    project.edit(ENTITY, *layout)
    assert refusal(project.plan()) is None
    project.generate(book={"id": BOOK["id"]})
    assert "title" not in project.read(ENTITY)


def test_a_comment_on_an_import_outlives_the_column_that_needed_it(empty):
    empty.generate(book=BOOK | {"day": "LocalDate"})
    empty.edit(ENTITY, "import java.time", "// Mine.\nimport java.time")
    empty.generate(book=BOOK)
    assert "// Mine." in empty.read(ENTITY)


@pytest.mark.parametrize("orders", ["abcd adbc abc abc", "abcdefgh abefdghc abdefgh abefdgh"])
def test_an_item_that_was_only_put_elsewhere_in_its_list_may_go_with_its_column(orders):
    base, mine, new, result = (
        "record R(\n" + ",\n".join(f"    int {name}" for name in order) + ") {\n}\n"
        for order in orders.split()
    )
    change = Change("R.java", "r", "dto", "", Status.MERGE, mine, base, new, result, True)
    assert list(Guard([], []).lost_lines(change, result)) == []
