"""The last step for a Java file: imports and line breaks."""

from dbjavagenix_tui.codegen.java.imports import finish


def test_imports_are_the_used_ones_in_order():
    source = """package a;
import z.Used;
import a.Sibling;

import z.InComment;
import z.InString;
import static z.Tools.help;
import z.Linked;
import z.Used;
import y.*;
/** InComment, {@link Linked} */
class A extends Sibling { Used u = help("InString", '"'); Known k; }
"""
    assert finish(source, {b"Known": "b.Known", b"Other": "b.Other"}).startswith(
        "package a;\n\nimport static z.Tools.help;\n\n"
        "import b.Known;\nimport y.*;\nimport z.Linked;\nimport z.Used;\n\n/**"
    )


def test_a_stated_import_beats_a_known_one():
    done = finish(
        "package a;\nimport java.sql.Date;\nclass A { Date d; }", {b"Date": "java.util.Date"}
    )
    assert "java.util" not in done


def test_a_long_line_is_broken_at_its_longest_list():
    first, second = f'@A(b = "(,", c = 1) Map<String, Long> {"x" * 40}', f"int {'y' * 40}"
    done = finish(f"package a;\n    @B(1) void f({first}, {second}) {{\n", {})
    assert (
        done == f"package a;\n\n    @B(1) void f(\n            {first},\n            {second}) {{\n"
    )


def test_a_long_comment_is_left_alone():
    line = f"    // call({'x' * 70}, {'y' * 70})"
    assert line in finish(f"package a;\n{line}\n", {})
