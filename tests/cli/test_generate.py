import tomllib

import pytest

from dbjavagenix_tui.codegen.libraries import BCRYPT
from tests.shop import JAVA, run

PRODUCT = f"{JAVA}/entity/Product.java"
RECIPE = "dbjavagenix.toml"


def recipe(shop):
    return tomllib.loads(shop.read(RECIPE))


def test_a_first_run_writes_every_layer_and_reports_routes_and_keys(shop):
    asked = '["list", "get", "create", "update", "patch", "delete"]'
    shop.write(RECIPE, f"{shop.read(RECIPE)}\n[table.sys_user_role]\noperations = {asked}\n")
    report = shop.json("generate", "--all")
    tables = {table["name"]: table for table in report["tables"]}
    assert (tables["order_item"]["route"], tables["order_item"]["endpoints"]) == (None, [])
    assert tables["sys_user_role"] == {
        "schema": "main",
        "name": "sys_user_role",
        "class": "SysUserRole",
        "route": "/api/sys-user-roles",
        "key": ["userId", "roleId"],
        "relations": [
            {"kind": "reference", "name": "user", "target": "sys_user"},
            {"kind": "reference", "name": "role", "target": "sys_role"},
        ],
        "endpoints": [
            "GET /api/sys-user-roles",
            "GET /api/sys-user-roles/{userId}/{roleId}",
            "POST /api/sys-user-roles",
            "PUT /api/sys-user-roles/{userId}/{roleId}",
            "PATCH /api/sys-user-roles/{userId}/{roleId}",
            "DELETE /api/sys-user-roles/{userId}/{roleId}",
        ],
    }
    layers = {file["layer"] for file in report["files"] if file["table"] == "sys_user"}
    assert layers == {"entity", "dao", "mapper", "dto", "service", "controller"}
    assert sorted(report["written"]) == sorted(file["path"] for file in report["files"])
    assert all((shop.root / path).is_file() for path in report["written"])


def test_a_second_run_touches_no_file(shop):
    shop.run("generate", "--all")
    times = {path: path.stat().st_mtime_ns for path in shop.root.rglob("*") if path.is_file()}
    before = shop.snapshot()
    assert shop.statuses("generate") == shop.statuses("generate", "--all") == {}
    assert shop.snapshot() == before
    assert {path: path.stat().st_mtime_ns for path in times} == times


def test_a_dry_run_shows_diffs_and_writes_nothing(shop):
    before = shop.snapshot()
    result = shop.run("generate", "--tables", "product", "--dry-run", "--diff")
    assert "+public class Product" in result.stdout
    assert shop.snapshot() == before
    assert not (shop.root / ".dbjavagenix").exists()


def test_a_write_pins_flags_detected_options_and_expanded_globs(shop):
    shop.replace(RECIPE, "[options]", "# our choices\n[options]")
    shop.run("generate", "--tables", "SYS_U*,Product", "--package", "com.example.shop.api")
    assert recipe(shop) == {
        "format": 2,
        "tables": ["product", "sys_user", "sys_user_role"],
        "connection": {"profile": "default"},
        "options": {
            "flavor": "mybatis",
            "hash_password": BCRYPT,
            "package": "com.example.shop.api",
            "lombok": False,
            "openapi": False,
            "mapstruct": False,
        },
        "table": {
            "sys_user": {
                "columns": {"created_at": {"set_by": "database"}, "password_hash": {"hashed": True}}
            },
            "sys_user_role": {
                "relations": {
                    "user": {"kind": "reference", "target": "sys_user", "columns": ["user_id"]}
                }
            },
        },
    }
    assert "# our choices" in shop.read(RECIPE)


def test_the_connection_is_pinned_only_the_first_time(shop, tmp_path):
    shop.run("generate", "--tables", "product", "--url", shop.root / "demo.db")
    copy = tmp_path / "copy.db"
    copy.write_bytes((shop.root / "demo.db").read_bytes())
    shop.run("generate", "--tables", "orders", "--url", copy)
    assert recipe(shop)["connection"] == {"url": "./demo.db"}
    assert shop.statuses("check") == {}


def test_named_tables_join_the_selection_and_limit_the_run(shop):
    shop.run("generate", "--tables", "product")
    shop.sql("ALTER TABLE product ADD COLUMN colour TEXT")
    report = shop.json("generate", "--tables", "orders")
    assert {file["table"] for file in report["files"]} == {"orders", None}
    assert "colour" not in shop.read(PRODUCT)
    assert recipe(shop)["tables"] == ["orders", "product"]
    assert shop.statuses("generate")["Product.java"] == "update"


def test_all_passes_over_bookkeeping_and_hand_mapped_tables_and_says_why(shop):
    shop.sql("CREATE TABLE flyway_schema_history (id INT); CREATE TABLE QRTZ_LOCKS (id INT)")
    shop.add_class("legacy", "Article", '@TableName("product") public class')
    skipped = {each["name"]: each["reason"] for each in shop.json("generate", "--all")["skipped"]}
    assert skipped == {
        "QRTZ_LOCKS": "Quartz keeps its own records in it",
        "flyway_schema_history": "Flyway keeps its own records in it",
        "product": "the project already maps it, in Article",
    }
    assert "Product.java" in shop.statuses("generate", "--tables", "product")


def test_all_passes_over_a_table_that_an_annotated_mapper_writes(shop):
    (shop.root / JAVA / "Articles.java").write_text(
        "package com.example.shop;\nimport org.apache.ibatis.annotations.Insert;\n"
        'interface Articles { @Insert("INSERT INTO product (name) VALUES (#{n})") void add(); }'
    )
    assert shop.json("generate", "--all")["skipped"] == [
        {"name": "product", "reason": "the project already maps it, in a mapper's annotations"}
    ]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ((), "Pass --tables or --all"),
        (("--tables", "prodcut"), "Did you mean product?"),
        (("--tables", "zzz*"), "nothing in the database matches zzz*"),
        (("--all", "--profile", "defualt"), "Did you mean default?"),
    ],
)
def test_a_run_that_cannot_start_exits_2(shop, flags, words):
    assert words in shop.run("generate", *flags, expect=2).stderr


def test_a_misspelt_table_in_the_recipe_is_an_error(shop):
    shop.replace(RECIPE, "format = 2", 'format = 2\ntables = ["order"]')
    error = shop.json("generate", expect=2)["error"]
    assert "`tables` in dbjavagenix.toml" in error["cause"]
    assert error["fix"] == "Did you mean orders?"


def test_tables_that_differ_only_in_case_must_be_named_exactly(shop, make_database):
    database = make_database("postgresql", 'CREATE TABLE "Tag" (a int); CREATE TABLE tag (a int)')
    flags = ("inspect", "--url", database.url, "--tables")
    assert "TAG could be Tag or tag" in shop.run(*flags, "TAG", expect=2).stderr
    assert [table["name"] for table in shop.json(*flags, "Tag")["tables"]] == ["Tag"]


def test_a_renamed_clash_is_recorded_so_that_a_new_table_renames_nothing(shop):
    shop.run("generate", "--tables", "orders")
    shop.sql('CREATE TABLE "order" (id INTEGER PRIMARY KEY)')
    first = {t["name"]: t["class"] for t in shop.json("generate", "--all")["tables"]}
    assert first["orders"] == "Order"
    assert recipe(shop)["table"]["order"]["class"] == first["order"] != "Order"
    assert shop.statuses("check") == {}


def conflicted(shop):
    shop.run("generate", "--tables", "product,orders")
    shop.replace(PRODUCT, "private String name;", "private CharSequence name;")
    shop.replace(PRODUCT, "\n}\n", "\n\n    void mine() {}\n}\n")
    shop.sql(
        "DROP VIEW low_stock; ALTER TABLE product DROP COLUMN name;"
        "ALTER TABLE product ADD COLUMN name BLOB;"
        "ALTER TABLE orders ADD COLUMN total INT"
    )


def test_a_conflict_holds_back_its_table_only_and_stays_a_conflict(shop):
    conflicted(shop)
    before = shop.snapshot()
    assert shop.statuses("generate", expect=1)["Product.java"] == "conflict"
    after = shop.snapshot()
    assert all(after[path] == before[path] for path in before if "Product" in path)
    assert "total" in shop.read(f"{JAVA}/entity/Order.java")
    assert "held back by Product.java" in shop.run("generate", "--dry-run", expect=1).stdout


@pytest.mark.parametrize(
    ("flag", "field"),
    [("--keep-mine", "private CharSequence name;"), ("--take-generated", "private byte[] name;")],
)
def test_a_flag_settles_only_the_conflicting_part_and_is_remembered(shop, flag, field):
    conflicted(shop)
    shop.run("generate", flag)
    assert field in shop.read(PRODUCT)
    assert "void mine() {}" in shop.read(PRODUCT)
    assert shop.statuses("check") == {}


def test_a_foreign_file_is_replaced_only_by_its_own_flag(shop):
    shop.add_class("entity", "Product", "public class")
    mine = shop.read(PRODUCT)
    for flags in ((), ("--take-generated",)):
        statuses = shop.statuses("generate", "--tables", "product", *flags, expect=1)
        assert statuses["Product.java"] == "foreign"
        assert shop.read(PRODUCT) == mine
    shop.run("generate", "--overwrite-foreign")
    assert "getPrice" in shop.read(PRODUCT)
    shop.run("undo")
    assert shop.read(PRODUCT) == mine


def test_a_deleted_file_stays_away_until_restored(shop):
    shop.run("generate", "--tables", "product")
    controller = shop.root / JAVA / "controller/ProductController.java"
    controller.unlink()
    assert shop.statuses("generate") == shop.statuses("check") == {controller.name: "deleted"}
    assert not controller.exists()
    shop.run("generate", "--restore")
    assert controller.exists()


def test_a_dropped_table_leaves_orphans_until_pruned_and_undo_brings_them_back(shop):
    shop.run("generate", "--tables", "product,order_item")
    shop.sql("DROP TABLE order_item")
    assert shop.statuses("generate")["OrderItem.java"] == "orphan"
    assert "order_item: table dropped" in shop.run("check", expect=1).stdout
    before = shop.snapshot()
    shop.run("generate", "--prune")
    assert not [path for path in shop.snapshot() if "OrderItem" in path]
    assert recipe(shop)["tables"] == ["product"]
    assert shop.statuses("check") == {}
    shop.run("undo")
    assert shop.snapshot() == before


def test_an_edited_orphan_survives_pruning_and_can_be_released(shop):
    shop.run("generate", "--tables", "product,orders")
    shop.replace(PRODUCT, "\n}\n", "\n    void mine() {}\n}\n")
    shop.sql("DROP VIEW low_stock; DROP TABLE product")
    assert "--release" in shop.run("generate", "--prune").stdout
    shop.run("generate", "--prune", "--release")
    assert "void mine()" in shop.read(PRODUCT)
    assert shop.statuses("check") == {}


def test_undo_takes_back_a_first_write_whole(shop):
    before = shop.snapshot()
    shop.run("generate", "--all", "--flavor", "jpa", "--fix-build")
    assert {"pom.xml", RECIPE} == set(shop.json("undo")["restored"])
    after = shop.snapshot()
    after.pop(".dbjavagenix", None)
    assert after == before


def test_flags_before_the_command_count_too(shop):
    assert "product" in run("--project", shop.root, "inspect").stdout


def test_an_ejected_template_overrides_the_built_in_and_is_never_overwritten(shop):
    shop.run("generate", "--tables", "product")
    [path] = shop.json("templates", "eject", "controller")["created"]
    assert shop.statuses("check") == {}
    shop.write(path, "// Ours.\n" + shop.read(path))
    assert shop.json("templates", "eject", "controller") == {"created": [], "kept": [path]}
    assert shop.statuses("generate") == {"ProductController.java": "update"}
    assert shop.read(f"{JAVA}/controller/ProductController.java").startswith("// Ours.\n")
    assert "No such template" in shop.run("templates", "eject", "nothing", expect=2).stderr


def test_undo_after_a_killed_write_leaves_the_write_before_it(shop):
    shop.run("generate", "--tables", "product")
    before = shop.snapshot()
    (shop.root / ".dbjavagenix/local/open").mkdir()
    assert "rolled back" in shop.run("undo").stderr
    assert shop.snapshot() == before


def test_a_limited_run_that_moves_shared_classes_takes_every_table_along(shop):
    shop.run("generate", "--tables", "product,category")
    report = shop.json("generate", "--tables", "product", "--package", "com.example.shop.api")
    assert "covers every selected table" in report["warnings"][0]
    assert shop.statuses("check") == {}


def test_a_table_that_is_held_back_while_shared_classes_move_is_warned_of(shop):
    shop.run("generate", "--tables", "product,category", "--decline", "relation")
    shop.replace(PRODUCT, "Long id;", "Long id +;")
    [warning] = shop.json("generate", "--package", "com.example.shop.api", expect=1)["warnings"]
    assert "product will not compile" in warning


def test_tables_in_an_order_of_the_users_own_keep_it(shop):
    shop.write(RECIPE, 'tables = ["product", "orders"]\n')
    shop.run("generate", "--tables", "category")
    assert recipe(shop)["tables"] == ["product", "orders", "category"]


@pytest.mark.parametrize("fate", ["renamed", "deleted by hand", "released"])
def test_a_dropped_table_that_has_lost_its_files_stops_no_later_run(shop, fate):
    shop.write(RECIPE, '[options]\nlayers = ["entity"]\n')
    # A twin keeps the shared classes in use, which would otherwise be left as orphans.
    shop.sql("CREATE TABLE twin (id INTEGER PRIMARY KEY, price DECIMAL(10, 2))")
    shop.run("generate", "--tables", "product,twin")
    shop.replace(PRODUCT, "\n}\n", "\n    void mine() {}\n}\n")
    shop.sql("ALTER TABLE product RENAME TO products")
    if fate == "deleted by hand":
        (shop.root / PRODUCT).unlink()
    flags = {"renamed": ["--tables", "products"], "released": ["--release"]}.get(fate, [])
    shop.run("generate", *flags)
    assert shop.statuses("check") == {}
    shop.run("generate", "--prune")
    assert "product" not in recipe(shop)["tables"]
    assert fate == "deleted by hand" or "mine()" in shop.read(PRODUCT)


@pytest.mark.parametrize("foreign", [False, True])
def test_a_first_write_says_to_start_only_if_no_file_is_left_out(shop, foreign):
    if foreign:
        shop.add_class("entity", "Product", "public class")
    said = shop.run("generate", "--tables", "product,orders", expect=int(foreign)).stderr
    assert (shop.root / JAVA / "entity/Order.java").exists()
    assert ("Start the application" in said) is not foreign
    assert "no authentication" in said


def test_the_security_note_comes_with_new_files_and_not_with_updates(shop):
    shop.run("generate", "--tables", "product")
    assert "no authentication" in shop.run("generate", "--tables", "orders").stderr
    shop.sql("ALTER TABLE orders ADD total INT")
    said = shop.run("generate").stderr
    assert "Changed" in said
    assert "no authentication" not in said
