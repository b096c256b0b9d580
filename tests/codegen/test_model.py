"""The values that templates lay out: endpoints, relations, members and artifacts."""

import ast
from pathlib import Path

import pytest
from msgspec import Struct, structs

import dbjavagenix_tui
from dbjavagenix_tui.codegen.artifacts import Role
from dbjavagenix_tui.codegen.model import JavaType, Member, Property
from dbjavagenix_tui.codegen.recipe.model import Flavor
from tests.codegen.generating import FLAVORS, Generated, generate

SHOP = """
CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT, version INT, deleted INT);
CREATE TABLE line (customer_id INT REFERENCES customer (id), no INT, PRIMARY KEY (customer_id, no));
"""


def properties_in(value):
    if isinstance(value, Property):
        yield value
    elif isinstance(value, Struct | tuple):
        for part in structs.astuple(value) if isinstance(value, Struct) else value:
            yield from properties_in(part)


@pytest.mark.parametrize("flavor", FLAVORS)
def test_a_property_exists_once(schema_of, postgresql, flavor):
    for schema in (schema_of(SHOP), postgresql):
        made = generate(
            schema, flavor=flavor, version_column="version", soft_delete_column="deleted"
        )
        for entity in made.context.entities:
            assert set(map(id, properties_in(entity))) == set(map(id, entity.properties))


def test_endpoints_say_where_each_parameter_travels(schema_of):
    endpoints = generate(schema_of(SHOP)).entity("line").endpoints
    assert [(e.verb, e.path, [p.place for p in e.handler.parameters]) for e in endpoints] == [
        ("GET", "", ["query", "query"]),
        ("GET", "/{customerId}/{no}", ["path", "path"]),
        ("POST", "", ["body"]),
        ("DELETE", "/{customerId}/{no}", ["path", "path"]),
    ]


def test_a_relation_names_both_tables_and_its_file_needs_the_target(schema_of):
    recipe = """[table.line.relations]
        buyer = { kind = "reference", target = "customer", columns = ["customer_id"] }"""
    made = generate(schema_of(SHOP), recipe, flavor="jpa")
    assert "private Customer buyer;" in made.text("Line.java")
    [relation] = made.entity("line").relations
    ends = relation.source, relation.columns, relation.target, relation.target_columns
    assert (relation.kind, *ends) == ("reference", "line", ("customer_id",), "customer", ("id",))
    assert made.spec("Line.java").needs == (made.spec("Customer.java").path,)


@pytest.mark.parametrize("mapstruct", [False, True])
def test_a_member_need_not_be_a_column(schema_of, mapstruct):
    context = generate(schema_of(SHOP), tables=["customer"], mapstruct=mapstruct).context
    [entity] = context.entities
    source = "entity.getName().trim()"
    label = Member("label", None, "Label", "label()", own_type=JavaType("String"), source=source)
    response = structs.replace(entity.response, members=(*entity.response.members, label))
    made = Generated(
        structs.replace(context, entities=(structs.replace(entity, response=response),))
    )

    assert "String label)" in made.text("CustomerResponse.java")
    assert source in made.text("CustomerConverter.java")


def test_an_artifact_can_go_into_another_module(schema_of):
    context = generate(schema_of(SHOP)).context
    artifacts = tuple(
        structs.replace(each, module="web") if each.role is Role.CONTROLLER else each
        for each in context.artifacts
    )
    placement = structs.replace(context.placement, modules={"web": ("web/java", "web/resources")})
    made = Generated(structs.replace(context, artifacts=artifacts, placement=placement))

    assert made.spec("LineController.java").path.startswith("web/java/com/acme/")
    assert made.spec("LineService.java").path.startswith("src/main/java/com/acme/")


def test_nothing_outside_the_flavors_compares_with_a_flavor():
    names = {*(flavor.value for flavor in Flavor), "MyBatis", "JPA"}

    def is_flavor(node):
        member = isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "Flavor"
        return member or (isinstance(node, ast.Constant) and node.value in names)

    branches = [
        f"{path.name}:{node.lineno}"
        for path in Path(dbjavagenix_tui.__file__).parent.rglob("*.py")
        if "flavors" not in path.parts
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Compare | ast.MatchValue) and any(map(is_flavor, ast.walk(node)))
    ]
    assert branches == []
