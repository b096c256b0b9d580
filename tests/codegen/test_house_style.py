"""What each setting of a house style does to the generated code."""

import pytest

from dbjavagenix_tui.codegen.java.placeholders import Name, fill_java
from dbjavagenix_tui.errors import UserError
from tests.codegen.generating import FLAVORS, generate

SHOP = """
CREATE TABLE biz_order (id INTEGER PRIMARY KEY, title TEXT NOT NULL, page_no INT, made DATETIME);
CREATE TABLE biz_line (order_id INT, no INT, note TEXT, PRIMARY KEY (order_id, no));
CREATE TABLE note (id INTEGER PRIMARY KEY, body TEXT);
"""
STYLE = """
[options]
route = "/{feature}/{short:kebab}"
operations = ["list", "create", "update", "delete_many"]
not_found = 'new org.acme.Failure("No {name:words} " + {key})'
results.row = { type = "org.acme.Reply<{type}>", expression = "org.acme.Reply.ok({value})" }
results.none = { type = "org.acme.Reply<Boolean>", expression = "org.acme.Reply.ok(true)" }
paging = { page = "pageNo", size = "rows", first = 1, default_size = 10 }
endpoints.list.path = "/page"
endpoints.create = { returns = "key" }
endpoints.update = { path = "", returns = "nothing" }
endpoints.delete_many.path = "/{key}"
endpoints.delete_many.annotations = ['@org.acme.Can("{feature}:{short:lower}:del")']

[options.results.page]
type = "org.acme.Rows<{type}>"
expression = "new org.acme.Rows<>()"
setters = ["setList({rows})", "setCode(org.acme.HttpStatus.OK)"]
wrapped = true
"""


@pytest.fixture
def made(schema_of):
    return lambda recipe=STYLE, **options: generate(schema_of(SHOP), recipe, **options)


def routes(entity):
    return [f"{each.verb} {entity.route}{each.path}" for each in entity.endpoints]


def test_operations_get_their_verbs_and_paths(made):
    assert routes(made().entity("biz_order")) == [
        "GET /biz/order/page",
        "POST /biz/order",
        "PUT /biz/order",
        "DELETE /biz/order/{ids}",
    ]


def test_a_composite_key_is_deleted_alone_and_under_the_same_guard(made):
    line = made().entity("biz_line")
    assert routes(line)[-1] == "DELETE /biz/line/{orderId}/{no}"
    assert line.permissions == ["biz:line:del"]


def test_the_controller_adapts_the_service_to_the_project(made):
    controller = " ".join(made().text("BizOrderController.java").split())
    for part in (
        '@RequestParam(name = "pageNo", defaultValue = "1") int page',
        "service.list(filter, PageQuery.of(page - 1, size, sort));",
        "Rows<BizOrderResponse> rows = new Rows<>(); rows.setList(found.content());",
        "return Reply.ok(rows);",
        "public Reply<Long> create(",
        "return Reply.ok(service.create(request).id());",
        "service.update(request.id(), request); return Reply.ok(true);",
        "import org.acme.HttpStatus;",
    ):
        assert part in controller
    assert "springframework.http.HttpStatus" not in controller


def test_a_key_in_the_body_is_required_by_an_update_and_refused_by_a_create(made):
    groups = "@NotNull(groups = OnUpdate.class) @Null(groups = OnCreate.class)"
    assert made().checks("biz_order")["id"] == groups
    assert "setId" not in made().text("BizOrderConverter.java")


def test_a_filter_gives_way_to_a_paging_parameter(made):
    assert {"pageNo", "pageNoEquals"} & set(made().filters("biz_order")) == {"pageNoEquals"}


@pytest.mark.parametrize("flavor", FLAVORS)
def test_a_missing_row_throws_the_projects_exception(made, flavor):
    result = made(flavor=flavor, error_handler=False)
    assert 'new Failure("No biz order " + id)' in result.text("BizOrderServiceImpl.java")
    assert "RowNotFoundException" not in "".join(result.files.values())


def test_a_class_whose_simple_name_is_taken_stays_qualified(made):
    recipe = '[options]\nannotations.controller = ["@org.acme.RestController"]'
    controller = made(recipe).text("NoteController.java")
    assert "@RestController\n" in controller
    assert "@org.acme.RestController\npublic class" in controller


def test_one_package_for_a_feature_without_a_service_interface(made):
    keys = ("entity", "dao", "converter", "dto", "service", "service_impl", "controller")
    result = made(
        "",
        flavor="jpa",
        packages=dict.fromkeys(keys, "{feature}"),
        visibility={"entity": "package", "dao": "package"},
        service_interface=False,
        header="// Ours.",
        indent="\t",
    )
    service = result.text("NoteService.java")
    assert service.startswith("// Ours.\npackage com.acme.note;")
    assert "public class NoteService {\n\n\tprivate" in service
    assert "\ninterface NoteRepository" in result.text("NoteRepository.java")
    assert "NoteServiceImpl.java" not in result.names


def test_a_group_changes_no_file_of_the_other_tables(made):
    group = """
    [groups.notes]
    tables = ["note"]
    options = { route = "/n", packages = { support = "notes.support" }, paging = { first = 1 } }
    """
    before = made("", tables=["biz_order"]).files
    after = made(group, tables=["biz_order", "note"])

    assert {path: after.files[path] for path in before} == before
    assert after.entity("note").route == "/n"
    assert "import com.acme.notes.support.PageQuery;" in after.text("NoteController.java")
    assert "NotesCrudExceptionHandler.java" in after.names


@pytest.mark.parametrize(
    ("usual", "own"), [("mybatis", "jpa"), ("jpa", "mybatis"), ("mybatis", "mybatis-plus")]
)
def test_groups_of_two_flavors_get_the_shared_classes_of_both(made, usual, own):
    def shared(generated):
        return {path for path in generated.files if "/support/" in path}

    recipe = '[options]\nflavor = "{}"\n'.format
    first, second = made(recipe(usual), tables=["biz_order"]), made(recipe(own), tables=["note"])
    group = f'[groups.notes]\ntables = ["note"]\noptions.flavor = "{own}"'
    both = made(recipe(usual) + group, tables=["biz_order", "note"])

    assert shared(both) == shared(first) | shared(second)


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        (
            'route = "/{nme}"',
            r"options.route has the unknown placeholder \{nme\}.*\nDid you mean name",
        ),
        ('route = "/{name:kebap}"', "Did you mean kebab"),
        ('not_found = "new X(); evil()"', "options.not_found cannot be"),
        ('endpoints.get.annotations = ["Log"]', "options.endpoints.get.annotations cannot be"),
        ('results.row.type = "a.b.R"', "options.results.row needs both"),
        ('visibility.dao = "package"', "hides it from the service_impl"),
        ('paging = { type = "a.b.Query" }', "options.paging.page cannot be"),
        ('header = "*/ class X {} /*"', "Java comment"),
        ('[groups.a]\noptions.indent = "x"', "groups.a.options.indent cannot be"),
        ('[groups.a]\ntables = ["note"]\n[groups.b]\ntables = ["NOTE"]', "in the group a already"),
        ('[groups.a]\ntables = ["main.note"]', r"default schema in main.note.*\nWrite note"),
    ],
)
def test_a_bad_setting_is_refused_by_its_key(made, setting, said):
    with pytest.raises(UserError, match=said):
        made(f"[options]\n{setting}")


@pytest.mark.parametrize(
    ("source", "filled"),
    [
        ('@Log("{comment}")', r"""@Log("it's \"x\" $ {a}")"""),
        ("""@Pre("@s.has('{comment}')")""", """@Pre("@s.has('it''s  x   {a}')")"""),
        ('@Pre("@s.has({comment})")', '@Pre("@s.has(it_s_x_a)")'),
        ("a.b.Codes.{comment:upper}", "a.b.Codes.IT_S_X_A"),
    ],
)
def test_a_comment_stays_text(source, filled):
    assert fill_java(source, {"comment": Name('it\'s "x"\n${a}', ("it", "s", "x", "a"))}) == filled
