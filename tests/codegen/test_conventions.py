import pytest

from dbjavagenix_tui.codegen.detect.suggestions import suggest
from dbjavagenix_tui.codegen.mapping.inferred_keys import foreign_keys
from dbjavagenix_tui.codegen.recipe.file import parse_recipe
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, TableOverride
from dbjavagenix_tui.schema.address import parse_url
from dbjavagenix_tui.schema.database import Database
from dbjavagenix_tui.workflow.recipe.settings import with_options
from dbjavagenix_tui.workflow.workspace import open_workspace
from tests.codegen.generating import generate, make_project
from tests.databases import public_sql


@pytest.mark.parametrize(
    ("dependency", "option", "value"),
    [
        ("org.springframework.boot:spring-boot-starter-data-jpa", "flavor", "jpa"),
        ("com.baomidou:mybatis-plus-spring-boot3-starter:3.5.9", "flavor", "mybatis-plus"),
        ("org.projectlombok:lombok", "lombok", True),
        ("org.mapstruct:mapstruct:1.6.3", "mapstruct", True),
        ("com.github.xiaoymin:knife4j-openapi3-jakarta-spring-boot-starter:4.5.0", "openapi", True),
    ],
)
def test_a_library_in_the_build_becomes_a_default(shop, dependency, option, value):
    (shop.root / "dbjavagenix.toml").unlink()
    shop.add_class("model", "Legacy", "@Entity class")
    shop.add_dependency(dependency)
    workspace = open_workspace(shop.root)
    assert getattr(workspace.options, option) == value
    assert workspace.origin(option) == "pom.xml"


def test_each_value_says_where_it_came_from(shop):
    workspace = with_options(open_workspace(shop.root), {"packages.dto": "api"})
    origins = [workspace.origin(key) for key in ("flavor", "package", "packages.dto", "author")]
    assert origins == ["dbjavagenix.toml", "Application.java", "your choice", "default"]


def test_the_layout_of_the_project_is_followed_and_then_pinned(shop):
    shop.add_class("web.rest", "AuditResource", "@RestController class")
    shop.add_class("billing.domain", "Invoice", "class")
    shop.add_class("billing.mapper", "InvoiceMapper", "@Mapper interface")
    shop.add_class("stock.mapper", "BinMapper", "@Mapper interface")
    assert open_workspace(shop.root).origin("packages.controller") == "AuditResource.java"
    paths = {
        file["path"]
        for file in shop.json("generate", "--tables", "product", "--decline", "style")["files"]
    }
    java = {path.removeprefix("src/main/java/com/example/shop/") for path in paths}
    wanted = {"web/rest/ProductController.java", "domain/Product.java", "mapper/ProductMapper.java"}
    assert wanted <= java
    shop.add_class("vo", "LoginRequest", "class")
    assert shop.statuses("check") == {}


def test_suggestions_come_from_the_schema_and_go_once_accepted(make_database, tmp_path):
    extra = "CREATE TABLE stock (id int, version int); CREATE TABLE stock_a (id int);"
    extra += "CREATE TABLE stock_b (id int);"
    url = make_database("mariadb", public_sql("ruoyi", "mariadb") + extra).url
    schema = Database(parse_url(url, tmp_path)).read_schema()
    project, tables = make_project(tmp_path), schema.tables

    def suggested(recipe):
        mappings = generate(schema, recipe).mappings
        found = suggest(tables, foreign_keys(tables), mappings, parse_recipe(recipe), project, {})
        kinds = ("strip-prefix", "group", "soft-delete", "version")
        return {each.id: each.options or each.tables for each in found if each.id.startswith(kinds)}

    marked = TableOverride(columns={"del_flag": ColumnOverride(live="0", deleted="2")})
    assert suggested("") == {
        "strip-prefix:sys_": {"strip_prefixes": ["sys_"]},
        "group:sys_": {"prefix_groups": {"sys_": "system"}},
        "strip-prefix:gen_": {"strip_prefixes": ["gen_"]},
        "group:gen_": {"prefix_groups": {"gen_": "gen"}},
        "soft-delete:del_flag:2": dict.fromkeys(("sys_dept", "sys_role", "sys_user"), marked),
        "version:version:uncertain": {
            "stock": TableOverride(columns={"version": ColumnOverride(version=True)})
        },
    }
    accepted = """[options]
    strip_prefixes = ["sys_", "gen_"]
    version_column = "version"
    soft_delete_column = "del_flag"
    soft_delete_deleted = "2"
    """
    assert suggested(accepted) == {}
