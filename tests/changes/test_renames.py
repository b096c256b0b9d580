"""`generate --rename`, through the command line."""

import tomllib

import pytest

from dbjavagenix_tui.changes.storage.store import read_manifest
from dbjavagenix_tui.codegen.recipe.model import Flavor
from tests.bases import base_of
from tests.shop import JAVA

ENTITY, CONVERTER = f"{JAVA}/entity/Product.java", f"{JAVA}/converter/ProductConverter.java"
REQUEST = f"{JAVA}/dto/ProductRequest.java"
MAPPER = "src/main/resources/com/example/shop/dao/ProductDao.xml"
RENAME = "ALTER TABLE product RENAME COLUMN name TO short_title"


def edits(entity="Product", field="name", accessor="Name"):
    return [
        (
            "entity/%s.java",
            f"    private String {field};",
            f"    @Deprecated\n    private String {field};",
        ),
        ("entity/%s.java", f"this.{field} = {field};", f"this.{field} = {field}.strip();"),
        (
            "entity/%s.java",
            "\n}\n",
            f"\n\n    boolean isLike({entity} other, Thread thread) {{\n"
            f"        return {field}.equals(other.get{accessor}() + thread.getName());\n"
            "    }\n}\n",
        ),
        ("dto/%sRequest.java", f"String {field},", f'@JsonAlias("name") String {field},'),
        ("converter/%sConverter.java", f"(request.{field}());", f"(request.{field}().trim());"),
    ]


def make_edits(shop, *names):
    for path, old, new in edits(*names):
        shop.replace(f"{JAVA}/{path % 'Product'}", old, new)


def assert_fresh_with_edits(shop, *names):
    expected = {path: base_of(shop.root, path) for path in read_manifest(shop.root).files}
    for pattern, old, new in edits(*names):
        path = f"{JAVA}/{pattern % names[0]}"
        assert old in expected[path]
        expected[path] = expected[path].replace(old, new, 1)
    assert {path: shop.read(path) for path in expected} == expected
    assert not shop.statuses("check")


def recipe(shop):
    return tomllib.loads(shop.read("dbjavagenix.toml"))


@pytest.fixture
def written(shop):
    shop.run("generate", "--tables", "product")
    return shop


@pytest.mark.parametrize("flavor", Flavor)
def test_a_column_takes_its_edits_along(shop, flavor):
    shop.run("generate", "--tables", "product", "--flavor", flavor.value, "--fix-build")
    make_edits(shop)
    shop.sql(f"{RENAME}; ALTER TABLE product ADD COLUMN weight INT")
    report = shop.json("generate", "--rename", "product.name=short_title")
    assert report["warnings"] == []
    assert_fresh_with_edits(shop, "Product", "shortTitle", "ShortTitle")


def test_a_table_and_its_column_take_edits_and_settings_along(written):
    make_edits(written)
    written.write("dbjavagenix.toml", written.read("dbjavagenix.toml") + SETTINGS)
    written.run("generate")
    (written.root / JAVA / "controller/ProductController.java").unlink()
    written.sql(f"{RENAME}; ALTER TABLE product RENAME TO article")
    written.run("generate", "--rename", "Product=article", "--rename", "product.name=short_title")
    assert recipe(written)["tables"] == ["article"]
    assert recipe(written)["table"] == {
        "article": {"route": "goods", "columns": {"stock": {"read_only": True}}}
    }
    assert list(recipe(written)["columns"]) == ["article.pri*"]
    assert not list(written.root.rglob("Product*.java")) + list(
        written.root.rglob("*Controller.java")
    )
    written.run("generate", "--restore", "--prune")
    assert_fresh_with_edits(written, "Article", "shortTitle", "ShortTitle")


SETTINGS = """
[table.product]
route = "goods"
columns.stock = { read_only = true }

[columns."product.pri*"]
type = "Double"
"""


def test_what_a_column_had_by_its_name_stays(shop):
    shop.sql("ALTER TABLE sys_user ADD gone INT; ALTER TABLE sys_user ADD rev INT")
    options = '[options]\nsoft_delete_column = "gone"\nversion_column = "rev"\n'
    rules = '[columns."*mail"]\nsecret = true\n[table.sys_user.columns.user_name]\nname = "login"\n'
    shop.write("dbjavagenix.toml", f"format = 1\n{options}{rules}")
    shop.run("generate", "--tables", "sys_user", "--decline", "hash")
    names = {"email": "contact", "password_hash": "digest", "user_name": "nick"}
    names |= {"gone": "away", "rev": "turn"}
    shop.sql("".join(f"ALTER TABLE sys_user RENAME {a} TO {b};" for a, b in names.items()))
    shop.run("generate", *(f"--rename=sys_user.{a}={b}" for a, b in names.items()))
    assert recipe(shop)["table"]["sys_user"]["columns"] == {
        "nick": {"name": "login"},
        "contact": {"secret": True},
        "digest": {"secret": True},
        "away": {"live": "0", "deleted": "1"},
        "turn": {"version": True},
        "created_at": {"set_by": "database"},
    }
    response = shop.read(f"{JAVA}/dto/SysUserResponse.java")
    assert [word for word in ("login", "contact", "digest") if word in response] == ["login"]


def test_generated_statements_follow_and_the_users_own_are_left(written):
    own = '    <select id="mine" resultType="string">SELECT name FROM category</select>\n'
    written.replace(MAPPER, "</mapper>", f"{own}</mapper>")
    written.replace(MAPPER, "name = #{name}", "name = upper(#{name})")
    written.sql(RENAME)
    assert written.json("generate", "--rename", "product.name=short_title")["warnings"] == []
    expected = base_of(written.root, MAPPER).replace("</mapper>", f"{own}</mapper>")
    assert written.read(MAPPER) == expected.replace("e = #{shortTitle}", "e = upper(#{shortTitle})")


def test_two_columns_can_swap_their_names(shop):
    shop.run("generate", "--tables", "sys_role")
    entity = f"{JAVA}/entity/SysRole.java"
    shop.replace(entity, "private String roleCode;", "@Deprecated private String roleCode;")
    steps = (("role_code", "x"), ("description", "role_code"), ("x", "description"))
    shop.sql("".join(f"ALTER TABLE sys_role RENAME {a} TO {b};" for a, b in steps))
    shop.run(
        "generate",
        "--rename=sys_role.role_code=description",
        "--rename=sys_role.description=role_code",
    )
    assert "@Deprecated private String description;" in shop.read(entity)


def test_a_conflict_holds_the_whole_rename_back(written):
    written.replace(REQUEST, "max = 80", "max = 70")
    written.sql(
        "DROP VIEW low_stock; ALTER TABLE product DROP name;"
        "ALTER TABLE product ADD title VARCHAR(9) NOT NULL DEFAULT ''"
    )
    before = written.snapshot()
    flags = ("generate", "--all", "--rename", "product.name=title")
    written.run(*flags, expect=1)
    assert written.snapshot() == before
    written.run(*flags, "--keep-mine")
    assert "@Size(max = 70) String title" in written.read(REQUEST)
    assert " name" not in written.read(REQUEST)


def test_a_field_already_renamed_in_the_ide_is_not_doubled(written):
    for path in (ENTITY, CONVERTER, REQUEST):
        text = written.read(path).replace("Name(", "ShortTitle(").replace("name", "shortTitle")
        written.write(path, text)
    written.sql(RENAME)
    written.run("generate", "--rename", "product.name=short_title")
    assert written.read(ENTITY) == base_of(written.root, ENTITY)


def test_a_like_column_or_table_gets_a_hint(written):
    written.sql(f"{RENAME}; ALTER TABLE product ADD COLUMN weight INT")
    for result in (written.run("check", expect=1), written.run("generate")):
        assert "If so, --rename product.name=short_title carries" in result.stderr
    written.sql("ALTER TABLE product DROP weight; ALTER TABLE product ADD born DATE")
    assert written.json("generate")["likely_renames"] == []
    written.sql("ALTER TABLE product RENAME TO article")
    assert written.json("check", expect=1)["likely_renames"] == ["product=article"]


@pytest.mark.parametrize(
    ("flag", "said"),
    [
        ("product.name", "lacks a name"),
        ("prodct.name=short_title", "Did you mean product?"),
        ("product.nam=short_title", "Did you mean name?"),
        ("product.name=title", "has no column title"),
        ("product.name=price", "already had a column price"),
        ("product=nothing", "has no table nothing"),
        ("orders=product", "run `undo` first"),
    ],
)
def test_a_rename_that_does_not_fit_is_refused(written, flag, said):
    written.sql(RENAME)
    before = written.snapshot()
    assert said in written.run("generate", "--rename", flag, expect=2).stderr
    assert written.snapshot() == before


def test_new_tables_are_mentioned_and_are_no_drift(written):
    assert "New since" not in written.run("check").stderr
    written.sql("CREATE TABLE coupon (id INTEGER PRIMARY KEY)")
    for command in ("check", "generate"):
        assert "not selected: coupon." in written.run(command).stderr
    assert written.json("check")["new_tables"] == ["coupon"]
    assert written.json("generate", "--all")["new_tables"] == []


def test_own_code_gets_the_new_names_of_an_entry_request(shop):
    def method(name, column):
        return f"    int own({name}EntryRequest entry) {{ return entry.{column}(); }}\n"

    service = f"{JAVA}/service/impl/OrderServiceImpl.java"
    shop.run("generate", "--all", "--suggested")
    shop.replace(service, "\n}\n", f"\n\n{method('OrderItem', 'quantity')}}}\n")
    shop.sql("ALTER TABLE order_item RENAME quantity TO n; ALTER TABLE order_item RENAME TO line")
    shop.run("generate", "--rename=order_item=line", "--rename=line.quantity=n")
    assert method("Line", "n") in shop.read(service)
