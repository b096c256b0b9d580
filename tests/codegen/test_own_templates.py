"""A project's own templates: overriding, extending, adding, the sandbox and the documentation."""

import re
from pathlib import Path

import pytest

from dbjavagenix_tui.codegen.output.environment import PUBLIC_FILTERS, shared_variables
from dbjavagenix_tui.codegen.output.template_sources import builtin_templates
from dbjavagenix_tui.errors import UserError
from tests.codegen.generating import FLAVORS, generate

DOC = Path(__file__).parents[2] / "docs/templates.md"
CONTROLLER = "common/controller.java.j2"


@pytest.fixture
def with_own(sqlite, tmp_path):
    def make(templates, recipe="", schema=sqlite, tables=("book", "country"), **options):
        for name, text in templates.items():
            path = tmp_path / "templates" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return generate(schema, recipe, tables=tables, own=tmp_path / "templates", **options)

    return make


def extra(path, template="extra.j2", per="table"):
    return f"[[templates]]\ntemplate = '{template}'\npath = '{path}'\nper = '{per}'\n"


@pytest.mark.parametrize("flavor", FLAVORS)
def test_ejected_templates_give_the_same_files_in_the_sandbox(with_own, postgresql, flavor):
    tables = ("task", "line", "log", "ticket", "counter")
    ejected = with_own(builtin_templates(), schema=postgresql, tables=tables, flavor=flavor)
    assert ejected.files == generate(postgresql, tables=tables, flavor=flavor).files


def test_a_template_extends_the_built_in_one_through_its_blocks(with_own):
    own = """{% extends "builtin/common/controller.java.j2" %}
{% block imports %}
import org.acme.Audited;
{% endblock %}
{% block annotations %}
@Audited("{{ entity.table.name }}")
{% endblock %}
{% block delete %}{% endblock %}
"""
    controller = with_own({CONTROLLER: own}).text("BookController.java")
    assert "import org.acme.Audited;\nimport org.springframework" in controller
    assert '@Audited("book")\npublic class BookController' in controller
    assert "DeleteMapping" not in controller
    assert '@PutMapping("/{id}")' in controller


def test_a_block_can_keep_what_the_built_in_one_has(with_own):
    own = """{% extends "builtin/common/controller.java.j2" %}
{% block delete %}{{ super() }}    // after
{% endblock %}"""
    controller = with_own({CONTROLLER: own}).text("BookController.java")
    assert '@DeleteMapping("/{id}")' in controller
    assert "service.delete(id);\n    }\n    // after\n" in controller


def test_overriding_a_common_parent_reaches_every_flavor(with_own):
    own = """{% extends "builtin/common/entity.java.j2" %}
{% block field_annotations %}
    @Label("{{ property.name }}")
{% endblock %}"""
    made = with_own({"common/entity.java.j2": own}, flavor="jpa")
    assert '@Label("title")\n    private String title;' in made.text("Book.java")


def test_a_template_saved_on_windows_gives_the_same_file(with_own, sqlite):
    saved = b"\xef\xbb\xbf" + builtin_templates()[CONTROLLER].replace("\n", "\r\n").encode()
    usual = generate(sqlite).text("BookController.java")
    assert with_own({CONTROLLER: saved}).text("BookController.java") == usual


def test_the_recipe_adds_files_per_table_and_per_project(with_own):
    templates = {
        "extra.j2": "package t;\nclass {{ entity.name }}Test { {{ classes.service }} service; }",
        "index.txt": "{{ entities|join(' ', 'route') }}",
    }
    path = '{% if entity.name != "Country" %}src/test/java/t/{{ entity.name }}Test.java{% endif %}'
    made = with_own(templates, extra(path) + extra("routes.txt", "index.txt", "project"))
    assert "import com.acme.service.BookService;" in made.files["src/test/java/t/BookTest.java"]
    assert "CountryTest.java" not in made.names
    assert made.files["routes.txt"] == "/api/books /api/countries"
    assert (made.spec("BookTest.java").table, made.spec("routes.txt").table) == ("book", "")


@pytest.mark.parametrize(
    "path",
    [
        "../{{ entity.name }}",
        "/tmp/{{ entity.name }}",
        "C:/{{ entity.name }}",
        ".git/hooks/{{ entity.name }}",
        "same.txt",
        "src/main/java/com/acme/entity/{{ entity.name|upper }}.java",
        "{{ entity.nme }}",
        "{{ entity",
    ],
)
def test_a_bad_path_is_refused_by_its_key(with_own, path):
    with pytest.raises(UserError, match=r"templates\[1\]\.path"):
        with_own({"extra.j2": ""}, extra(path)).text("Book.java")


def test_a_missing_template_is_refused_by_its_key(with_own):
    with pytest.raises(UserError, match=r"templates\[1\]\.template .*\nDid you mean extra\.j2"):
        with_own({"extra.j2": ""}, extra("a", "extar.j2", "project")).text("Book.java")


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ entity.nme }}", "has no attribute 'nme'"),
        ("{{ entity.name|shout }}", "No filter named 'shout'"),
        ("{{ 1 // 0 }}", "by zero"),
        ('{% include "../../pom.xml" %}', "there is no template"),
        ("{{ entity.__class__.__mro__ }}", "unsafe"),
        ("{{ options.prefix_groups.clear() }}", "unsafe"),
        (f'{{% extends "{CONTROLLER}" %}}', "builtin/"),
    ],
)
def test_a_mistake_is_named_with_its_template_and_line(with_own, mistake, said):
    with pytest.raises(UserError, match=f"{CONTROLLER}, line 2: .*{said}"):
        with_own({CONTROLLER: f"first\n{mistake}\n"}).text("BookController.java")


def test_a_template_in_the_wrong_folder_is_not_passed_over(with_own):
    with pytest.raises(UserError, match=f"Move it to {CONTROLLER}"):
        with_own({"controller.java.j2": ""}).text("Book.java")
    included = with_own({CONTROLLER: '{% include "controller.java.j2" %}'})
    assert included.text("BookController.java") == ""


def test_a_template_that_is_not_utf_8_is_named(with_own):
    with pytest.raises(UserError, match=f"{CONTROLLER}: line 1 is not UTF-8"):
        with_own({CONTROLLER: "é".encode("latin-1")}).text("Book.java")


def test_a_link_out_of_the_folder_is_not_read(with_own, tmp_path):
    (tmp_path / "private").write_text("private")
    made = with_own({"other.j2": ""})
    (tmp_path / "templates/link.j2").symlink_to(tmp_path / "private")
    with pytest.raises(UserError, match="link to a file outside"):
        made.text("Book.java")


def test_the_doc_lists_every_variable_public_filter_template_and_block(sqlite):
    documented = set(re.findall(r"`([\w./-]+)`", DOC.read_text("utf-8")))
    variables = {*shared_variables(generate(sqlite).context), "entity", "classes", "this", "enum"}
    templates = {name for name in builtin_templates() if name.partition("/")[2][0].islower()}
    blocks = set(re.findall(r"{% block (\w+)", builtin_templates()[CONTROLLER]))
    assert {*variables, *PUBLIC_FILTERS, *templates, *blocks} - documented == set()


def test_every_attribute_in_the_doc_exists(postgresql):
    made = generate(postgresql)
    entity = made.entity("task")
    values = {
        "entity": entity,
        "classes": entity.classes,
        "property": entity.properties[0],
        "member": entity.request.members[0],
        "endpoint": entity.endpoints[0],
        "enum": entity.enums[0],
        "this": entity.classes.dao,
        "platform": made.context.platform,
        "placement": made.context.placement,
    }
    named = re.findall(rf"`({'|'.join(values)})\.(\w+)`", DOC.read_text("utf-8"))
    assert len(named) > 40
    assert [pair for pair in named if not hasattr(values[pair[0]], pair[1])] == []
