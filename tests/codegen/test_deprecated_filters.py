"""The filters that docs/templates.md calls deprecated still work in a project's templates."""

import re

import pytest

from dbjavagenix_tui.codegen.output.environment import FILTERS
from tests.codegen.generating import generate
from tests.test_docs import page

TITLE = "{% set member = entity.filter.members|selectattr('name', 'eq', 'title')|first %}"

# Each is called as the templates of version 0.1.0 called it.
RELEASED = [
    ("mybatis", "filter{{ member|ognl }}", "filter.title()"),
    ("mybatis", "{{ member|xml_condition }}", "title = #{filter.title}"),
    (
        "mybatis-plus",
        "{{ member.property|wrapper_condition(entity, 'value') }}",
        "eq(Book::getTitle, value)",
    ),
    ("mybatis-plus", "{{ entity|uncleared }}", "[]"),
    (
        "mybatis-plus-mixed",
        "{% set given, replaced, overrides = entity|upsert %}"
        "{{ given|join(',', 'name') }} {{ replaced|join(',', 'name') }} {{ overrides }}",
        "id,title title False",
    ),
    ("jpa", "{{ (entity|jpa_steps(platform)).finds_by_query }}", "False"),
]


@pytest.fixture
def render(sqlite, tmp_path):
    def rendered(source, recipe="", **options):
        (tmp_path / "own.j2").write_text(source, "utf-8")
        recipe += "\n[[templates]]\ntemplate = 'own.j2'\npath = 'own.txt'"
        made = generate(sqlite, recipe, tables=["book"], own=tmp_path, **options)
        return made.text("own.txt").strip()

    return rendered


@pytest.mark.parametrize(("flavor", "source", "text"), RELEASED)
def test_a_released_filter_gives_what_it_gave(render, flavor, source, text):
    assert render(TITLE + source, flavor=flavor, repeated_filters=False) == text


def test_mapstruct_mappings_keep_a_secret_that_an_update_leaves_out(render):
    text = render("{{ (entity|mapstruct_mappings).update|join }}", "columns.title.secret = true")
    assert '@Mapping(target = "title", nullValuePropertyMappingStrategy = ' in text


def test_each_deprecated_filter_exists():
    section = page("templates.md").partition("### Deprecated filters")[2].partition("\n## ")[0]
    deprecated = set(re.findall(r"`(\w+)`", section))
    assert {"ognl", "xml_search"} <= deprecated <= FILTERS.keys()
