"""The parts that work on text alone."""

import jinja2
import pytest

from dbjavagenix_tui.codegen.house.imports import with_imports
from dbjavagenix_tui.codegen.house.jinja_text import Item, as_jinja, if_has, loop, separated, value
from dbjavagenix_tui.codegen.house.slice.xml import parse_xml
from dbjavagenix_tui.codegen.house.spelling import Spelling
from dbjavagenix_tui.codegen.output.environment import SETTINGS


def render(text, **variables):
    return jinja2.Environment(**SETTINGS).from_string(as_jinja(text)).render(variables)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("IOrderService", ["Order"]),
        ("/orders/{orderId}", ["orders", "order"]),
        ("ORDER_NOT_FOUND", ["ORDER"]),
        ("border, ordered, BORDER", []),
    ],
)
def test_a_name_is_found_as_a_whole_word(text, found):
    assert [each[0] for each in Spelling(("order",)).matches(text)] == found


def test_java_that_looks_like_jinja_stays_text():
    java = 'int[][] a = {{1}}; "{#x} {%y%}" #{'
    assert render(f"{java}{value('name')}}}", name="id") == f"{java}id}}"


@pytest.mark.parametrize(
    ("has", "columns", "listed"),
    [({"a", "b"}, "xy", "a, x, y, b"), ({"b"}, "", "b"), (set(), "x", "x")],
)
def test_a_list_has_the_right_commas_whatever_a_table_has(has, columns, listed):
    items = [Item("a", if_has("a")), Item(value("p"), loop("columns")), Item("b", if_has("b"))]
    assert render(separated(items, ", "), has=has, columns=columns) == listed


def test_xml_is_parsed_without_losing_a_character():
    text = '<?xml version="1.0"?>\n<a b="1 > 0"><!-- é --><c/><![CDATA[ <d> ]]>&lt;</a>\n'
    document = parse_xml(text)
    assert document.text == text
    assert [each.name for each in document.walk()] == ["", "a", "!", "c"]


def test_imports_follow_what_the_code_uses():
    text = "package a;\n\nimport a.B;\nimport java.util.List;\nimport java.util.Set;\n\n"
    text += "class C { B b; Set<Date> s; }\n"
    imports = with_imports(text, ["java.util.Date", "java.time.Year"]).split("\n\n")[1]
    assert imports == "import java.util.Date;\nimport java.util.Set;"
