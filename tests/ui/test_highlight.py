"""Colours, which are worked out only for the part of a file that is read."""

import pytest

from dbjavagenix_tui.ui.widgets.highlight import highlight
from dbjavagenix_tui.ui.widgets.styled_text import ACCENT, GOOD, MUTED, WARN


def coloured(line):
    return {(line.plain[span.start : span.end], span.style) for span in line.spans}


def test_each_line_of_a_long_file_has_its_own_colours():
    fields = "".join(f'@Id Größe a{n} = "é{n}";\n' for n in range(130))
    lines = highlight("A.java", f"class A {{\n{fields}}}\n")
    for n in reversed(range(130)):
        wanted = {("@", ACCENT), ("Id", ACCENT), ("Größe", WARN), (f'"é{n}"', GOOD)}
        assert wanted <= coloured(lines[n + 1])


@pytest.mark.parametrize(
    ("path", "start", "end"), [("A.java", "/*", "*/"), ("a.xml", "<a><!--", "--></a>")]
)
def test_a_comment_stays_one_over_any_number_of_lines(path, start, end):
    lines = highlight(path, f"{start}\n" + "class A\n" * 130 + f"{end}\n")
    assert len(lines) == 132
    for line in lines[1:-1]:
        assert line.plain == "class A"
        assert coloured(line) == {("class A", f"italic {MUTED}")}
