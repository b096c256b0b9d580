"""Seeded property tests: whatever a database calls or says of a thing, the code is sound."""

import html
import random
import re
import string
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dbjavagenix_tui.codegen.flavors.mybatis.rules import OGNL_WORDS
from dbjavagenix_tui.codegen.java import escaping, naming
from dbjavagenix_tui.codegen.java.reserved import RESERVED
from dbjavagenix_tui.java.syntax import KEYWORDS, is_identifier, parse_java
from dbjavagenix_tui.schema.model import Column, Engine, EnumType, Schema, SqlType, Table
from tests.codegen.generating import FLAVORS, generate, make_project

SYNTAX = "*/ /* \\u000a \\ ${a} #{a} ]]> <!-- {{7}} {% @see {@link ../ 订单 ß İ 😀"
# What the templates call their own variables, and what libraries give a meaning to.
IN_USE = """id entity request response filter service dao page size sort other that created
    location label converter com java hashCode getClass x_axis is_a has_a a value"""
WORDS = [*sorted(KEYWORDS | RESERVED | OGNL_WORDS), *IN_USE.split() * 8]
PIECES = [*SYNTAX.split(), *string.punctuation, " ", "\n", "_", "2", "\x1b", "\u202e", "\u2028"]

texts = st.lists(st.one_of(st.sampled_from(PIECES), st.sampled_from(WORDS), st.text()), max_size=4)
texts = texts.map("".join)


def draw_text(dice):
    if dice.random() < 0.6:
        word = dice.choice(WORDS)
        return dice.choice([word, word, word.upper(), f"{word}s"])
    return "".join(dice.choice(dice.choice([PIECES, WORDS])) for _ in range(dice.randint(1, 4)))


def draw_column(dice, name):
    enum = draw_text(dice)
    # One name is one type, with the same labels wherever it is used.
    labels = tuple(dict.fromkeys(draw_text(random.Random(f"{enum}{n}")) for n in range(3)))
    types = [
        SqlType("text", "text"),
        SqlType("integer", "int4"),
        SqlType("boolean", "bool"),
        SqlType("date", "date"),
        SqlType("bytea", "bytea"),
        SqlType("enum", "enum", enum=EnumType(labels, enum, "public")),
    ]
    kind = dice.choice(types[:5] * 2 + types[5:])
    return Column(name, kind, dice.random() < 0.7, dice.choice([None, "NULL"]), draw_text(dice))


def draw_schema(dice, size):
    tables = {}
    while len(tables) < size:
        schema, name = dice.choice(["public"] * 4 + [draw_text(dice)]), draw_text(dice)
        names = list(dict.fromkeys(draw_text(dice) for _ in range(dice.randint(1, 7))))
        table_id = name if schema == "public" else f"{schema}.{name}"
        tables[table_id] = Table(
            table_id,
            schema,
            name,
            tuple(draw_column(dice, each) for each in names),
            comment=draw_text(dice),
            primary_key=tuple(names[: dice.randint(0, 3)]),
        )
    ordered = tuple(tables[table_id] for table_id in sorted(tables))
    return Schema(Engine.POSTGRESQL, "PostgreSQL 15", "any", "public", ordered)


@given(texts)
@settings(max_examples=200)
def test_any_text_gives_legal_names(text):
    words = naming.words_of(text)
    names = naming.property_name(text), naming.class_name(words), naming.package_name(words)
    for name in (*names, *naming.constant_names([text])):
        assert name.isascii()
        assert is_identifier(name)


@given(texts)
@settings(max_examples=200)
def test_any_text_stays_inside_its_javadoc_and_can_be_read(text):
    comment = escaping.javadoc(text, 4)
    assert comment.index("*/") == len(comment) - 2
    assert "\\u" not in comment
    assert not re.search(r"(?<!\w)@", comment)
    assert html.unescape(escaping.javadoc_text(text)) == escaping.one_line(text)


@given(texts.filter(bool).filter(escaping.is_plain_text))
def test_any_name_survives_xml_and_is_no_mybatis_expression(name):
    source = f'<a b="{escaping.xml_attribute(name)}">{escaping.xml_sql(name)}</a>'
    element = ElementTree.fromstring(source)
    assert element.get("b") == name
    assert not re.search(r"\$\{|(?<!\\)#\{", element.text.replace("${'$'}", "."))
    assert element.text.replace("${'$'}", "$").replace("\\#{", "#{") == name


@given(st.integers(), st.sampled_from(FLAVORS))
@settings(max_examples=25)
def test_any_schema_gives_files_that_parse_in_places_of_their_own(seed, flavor):
    made = generate(draw_schema(random.Random(seed), 5), flavor=flavor, openapi=True)
    assert len({name.lower() for name in made.names}) == len(made.specs)
    routes = [entity.route for entity in made.context.entities if entity.route]
    assert len(set(routes)) == len(routes)
    for path, text in made.files.items():
        assert re.fullmatch(r"src/main/\w+/com/acme(/\w+)+\.(java|xml)", path, re.ASCII)
        if path.endswith(".xml"):
            ElementTree.fromstring(text)
        else:
            assert not parse_java(text.encode()).root_node.has_error, text


def wide_table(width):
    columns = "".join(f", amount_{number} int" for number in range(1, width))
    return f"CREATE TABLE wide_{width} (id int PRIMARY KEY{columns});"


@pytest.mark.java
@pytest.mark.parametrize(
    ("flavor", "boot", "switches", "widths"),
    [
        ("mybatis", "3.5", ("openapi",), (1000,)),
        ("mybatis-plus-mixed", "2.7", ("lombok", "openapi"), (112, 450)),
        ("jpa", "4.0", ("lombok", "mapstruct"), (260,)),
    ],
)
def test_a_batch_of_any_names_and_of_wide_tables_compiles(
    make_database, tmp_path, flavor, boot, switches, widths
):
    from tests.java import maven, project

    root = tmp_path / "shop"
    database = make_database("postgresql", "".join(map(wide_table, widths)))
    project.new_project(root, database, flavor, boot)
    project.configure(root, "[options]\n" + "".join(f"{name} = true\n" for name in switches))
    project.generate(root)
    made = generate(
        draw_schema(random.Random(flavor), 60),
        project=make_project(tmp_path / "alike", boot=boot),
        package="com.acme.any",
        flavor=flavor,
        **dict.fromkeys(switches, True),
    )
    assert len(made.context.entities) > 30
    for path, text in made.files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, "utf-8")
    maven.build(root, release=8 if boot == "2.7" else None)
    compiled = {path.stem for path in (root / "target/classes/com/acme/any").rglob("*.class")}
    assert {entity.name for entity in made.context.entities} <= compiled
