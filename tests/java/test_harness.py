"""The parts of the proof that would hide a fault if they were wrong themselves."""

import pytest

from tests.java import maven, project, results
from tests.java.cells import FLAVORS, JPA, MYBATIS, ROWS, Cell
from tests.java.inside.hosts import HOSTS


def test_an_import_named_only_in_text_or_a_comment_is_unused(tmp_path):
    (tmp_path / "A.java").write_text(
        "import a.List;\nimport a.Map;\nimport a.Set;\nimport a.Linked;\n"
        '/** {@link Linked}, Set */ class A { List x = "Map"; b.Set y; }\n'
    )
    assert maven.unused_imports(tmp_path) == ["A.java: Map", "A.java: Set"]


@pytest.mark.java
def test_a_compiler_warning_fails_the_build(make_database, tmp_path):
    root = project.new_project(tmp_path / "shop", make_database("sqlite", "CREATE TABLE t (a)"))
    (root / "src/main/java/Raw.java").write_text("class Raw { java.util.List items; }")
    with pytest.raises(AssertionError, match="raw type"):
        maven.build(root)


def test_recording_a_cell_keeps_the_others(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("Before\n<!-- results -->\n<!-- /results -->\nAfter\n")

    results.record(Cell(ROWS[0], MYBATIS), "passed", page)
    results.record(Cell(ROWS[0], JPA), "failed", page)

    lines = page.read_text().splitlines()
    assert (lines[0], lines[-1]) == ("Before", "After")
    assert lines[4].endswith(
        "| passed: mybatis; not run: mybatis-plus, mybatis-plus-mixed; failed: jpa |"
    )
    assert lines[5].endswith("| not run |")


def test_a_result_that_every_flavor_has_is_one_word_until_a_cell_differs(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("<!-- results -->\n<!-- /results -->\n")

    for flavor in FLAVORS:
        results.record(Cell(ROWS[0], flavor), "passed", page)
    assert page.read_text().splitlines()[3].endswith("| passed |")

    results.record(Cell(ROWS[0], JPA), "failed", page)
    row = page.read_text().splitlines()[3]
    assert row.endswith("| passed: mybatis, mybatis-plus, mybatis-plus-mixed; failed: jpa |")


def test_a_project_names_only_the_flavors_that_it_is_built_with(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("<!-- hosts -->\n<!-- /hosts -->\n")

    results.record(HOSTS[0], "passed", page)
    results.record(HOSTS[1], "failed", page)

    lines = page.read_text().splitlines()
    assert lines[3].endswith(f"| passed: {HOSTS[0].flavor} |")
    assert lines[4].endswith(f"| failed: {HOSTS[1].flavor} |")
