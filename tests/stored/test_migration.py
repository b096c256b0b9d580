"""A project of format 1 is migrated by its next write, and by nothing else."""

import tomllib

import pytest

from dbjavagenix_tui.changes import choices
from dbjavagenix_tui.changes.plan import make_plan
from dbjavagenix_tui.changes.storage.store import MANIFEST, read_manifest
from dbjavagenix_tui.changes.write import write
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.workflow.workspace import open_workspace
from tests.bases import recorded_bases, stored_bases
from tests.java import maven
from tests.java.application import started
from tests.shop import JAVA
from tests.stored.projects import (
    EDITS,
    ENTITY,
    HERE,
    IN_OLD_BODY,
    SERVICE,
    WRITTEN,
    edited,
    routes,
    unpacked,
    with_sources,
)

RECIPE = "dbjavagenix.toml"
DEPOT = "src/main/java/com/example/depot"
CONTROLLER_TEMPLATE = ".dbjavagenix/templates/common/controller.java.j2"
AS_BEFORE = ("--decline", "version")


@pytest.fixture
def styled(tmp_path):
    return with_sources(HERE / "format-1-styled", tmp_path / "depot")


@pytest.fixture
def old(tmp_path):
    return edited("suggested-mybatis", tmp_path / "shop")


def regenerate(shop, name):
    return shop.json("generate", "--prune", *(() if name.startswith("suggested") else AS_BEFORE))


@pytest.mark.parametrize("name", WRITTEN)
def test_it_keeps_every_route_and_edit_and_can_be_undone(tmp_path, name):
    shop = edited(name, tmp_path / "shop")
    before, served = shop.snapshot(), routes(shop)
    regenerate(shop, name)
    assert routes(shop) == served
    for path, _, edit in EDITS:
        assert edit.removesuffix("}\n") in shop.read(path)
    is_nested = "@EmbeddedJson" in shop.read(f"{JAVA}/dto/CustomerResponse.java")
    assert is_nested == name.startswith("suggested")
    has_field = name.endswith("jpa") or name.startswith("suggested")
    assert ("public Customer getCustomer()" in shop.read(ENTITY)) == has_field
    assert stored_bases(shop.root) == recorded_bases(shop.root)
    assert shop.statuses("check") == {}
    shop.run("undo")
    assert shop.snapshot() == before


@pytest.mark.parametrize("name", WRITTEN)
@pytest.mark.parametrize("edit", ["entity.setName(entity.getName().strip());", "count++;"])
def test_an_edit_inside_a_body_that_is_rewritten_is_a_conflict(tmp_path, name, edit):
    shop = unpacked(name, tmp_path / "shop")
    shop.replace(SERVICE, IN_OLD_BODY, f"{IN_OLD_BODY}        {edit}\n")
    before = shop.read(SERVICE)
    assert shop.statuses("generate", *AS_BEFORE, expect=1)["CustomerServiceImpl.java"] == "conflict"
    assert shop.read(SERVICE) == before


def _suite(name):
    every_run = name in ("first-mybatis-plus", "second-jpa", "suggested-mybatis")
    return pytest.param(name, marks=pytest.mark.java if every_run else pytest.mark.matrix)


@pytest.mark.parametrize("name", [_suite(name) for name in WRITTEN])
def test_it_builds_and_answers_as_before(tmp_path, name):
    shop = edited(name, tmp_path / "shop")
    regenerate(shop, name)
    preferences = {"a": 1} if name.startswith("suggested") else '{"a":1}'
    with started(shop.root, maven.build(shop.root)) as http:
        customer = http.post("/api/customers", {"name": "Ann", "preferences": preferences})
        http.call("POST", "/api/customers", {"name": "Eve"}).expect(500)
        assert (customer["name"], customer["preferences"]) == ("Ann", preferences)
        assert http.get("/api/customers/own") == 7
        order = http.post("/api/orders", {"customerId": customer["id"]})
        assert http.get(f"/api/orders/{order['id']}")["customerId"] == customer["id"]


def test_nothing_is_upgraded_while_a_table_that_needs_the_old_shared_classes_waits(tmp_path):
    shop = edited("second-mybatis", tmp_path / "shop")
    before = {path: text for path, text in shop.snapshot().items() if path.startswith("src/")}
    assert "question version" in shop.run("generate", expect=1).stderr
    assert before
    assert shop.snapshot().items() >= before.items()


def test_a_run_for_one_table_upgrades_all_that_use_the_old_shared_classes(tmp_path):
    shop = unpacked("suggested-jpa", tmp_path / "shop")
    shop.run("generate", "--tables", "orders")
    assert "save(" in shop.read(f"{JAVA}/service/impl/CustomerServiceImpl.java")


def test_a_field_and_a_reference_by_the_same_key_share_one_join(tmp_path):
    shop = unpacked("suggested-jpa", tmp_path / "shop")
    shop.replace(RECIPE, "[table.orders.relations.customer]", "[table.orders.relations.buyer]")
    shop.run("generate")
    assert all(
        f"public Customer get{name}()" in shop.read(ENTITY) for name in ("Buyer", "Customer")
    )
    assert shop.read(f"{JAVA}/converter/OrderConverter.java").count("buyerOf(entity)") == 2


def test_reading_changes_nothing_and_shows_the_migration(styled):
    before = styled.snapshot()
    styled.run("doctor")
    styled.run("check", expect=1)
    shown = styled.run("generate", "--dry-run", "--diff").stdout
    for line in ("-format = 1", "+format = 2", "-api = 2", "+{# Ejected from common/controller"):
        assert line in shown
    assert styled.snapshot() == before
    assert not (styled.root / ".dbjavagenix/local").exists()


def test_suggestions_a_style_a_group_and_a_template_are_kept(styled):
    before, served, recipe = styled.snapshot(), routes(styled), styled.read(RECIPE)
    styled.run("generate", "--prune")
    assert routes(styled) == served
    assert "// Reviewed.\n@RestController" in styled.read(f"{DEPOT}/web/MemoController.java")
    assert "Reply<ShelfResponse> detail(" in styled.read(f"{DEPOT}/web/ShelfController.java")
    kept = [line for line in recipe.split("\n") if "api = " not in line and "format" not in line]
    lines = iter(styled.read(RECIPE).split("\n"))
    assert all(line in lines for line in kept)
    assert "# The old client reads these.\n[groups.legacy]" in styled.read(RECIPE)
    tables = tomllib.loads(styled.read(RECIPE))["table"]
    assert tables["memo"] == {
        "operations": ["list", "get", "create", "update", "delete"],
        "columns": {"body": {"type": "String"}},
    }
    assert "operations" not in tables["slot"]
    styled.run("check")
    styled.run("undo")
    assert styled.snapshot() == before


def test_the_manifest_gets_what_the_bases_show(styled):
    manifest = open_workspace(styled.root).manifest
    shelf = manifest.tables["shelf"]
    assert (shelf.route, shelf.features) == (
        "/stock/shelf",
        ("dao:com.example.depot.mapper", "text"),
    )
    assert "text" not in manifest.tables["memo"].features
    imports = manifest.files[f"{DEPOT}/service/SlotService.java"].imports
    assert {"Shelf", "PageResult", "RowKeys"} <= {*imports}
    assert "Slot" not in imports
    assert list(imports) == sorted(imports)
    shared = manifest.files[f"{DEPOT}/support/PageQuery.java"].imports
    assert shared == ("InvalidValueException", "SortOrder")


def test_a_table_that_is_generated_later_gets_the_usual_operations(tmp_path):
    shop = unpacked("first-mybatis", tmp_path / "shop")
    regenerate(shop, "first")
    shop.sql("CREATE TABLE tag (id INTEGER PRIMARY KEY, label TEXT)")
    shop.run("generate", "--tables", "tag")
    assert "PatchMapping" in shop.read(f"{JAVA}/controller/TagController.java")
    assert "PatchMapping" not in shop.read(f"{JAVA}/controller/CustomerController.java")


def test_a_run_for_one_table_migrates_them_all(old):
    old.run("generate", "--tables", "customer")
    assert stored_bases(old.root) == recorded_bases(old.root)
    assert len(read_manifest(old.root).tables) == 3


def test_a_crlf_checkout_stays_crlf_and_is_restored(styled):
    for path, data in styled.snapshot().items():
        if data:
            (styled.root / path).write_bytes(data.replace(b"\n", b"\r\n"))
    before = styled.snapshot()
    assert "merge" not in styled.statuses("generate").values()
    for path in (RECIPE, MANIFEST, CONTROLLER_TEMPLATE):
        assert b"\n" not in (styled.root / path).read_bytes().replace(b"\r\n", b"")
    styled.run("undo")
    assert styled.snapshot() == before


def test_repairing_the_build_alone_migrates_nothing(old):
    old.replace("pom.xml", "spring-boot-starter-validation", "spring-boot-starter-aop")
    before = old.snapshot()
    old.run("doctor", "--fix")
    assert [path for path, data in old.snapshot().items() if data != before.get(path)] == [
        "pom.xml"
    ]
    old.run("generate", "--prune")
    old.run("check")


def test_no_part_of_it_can_be_unticked(styled):
    open_workspace(styled.root)
    plan = make_plan(styled.root, [], [], {}, "1", kept=read_manifest(styled.root).files)
    paths = [RECIPE, CONTROLLER_TEMPLATE]
    assert [each.path for each in choices.tick(plan, paths, False).changes if each.ticked] == paths


@pytest.mark.parametrize("path", [RECIPE, MANIFEST, f".dbjavagenix/base/{ENTITY}.base"])
def test_a_change_since_the_preview_stops_it(old, path):
    open_workspace(old.root)
    plan = make_plan(old.root, [], [], {}, "1", kept=read_manifest(old.root).files)
    old.write(path, old.read(path) + "\n")
    before = old.snapshot()
    with pytest.raises(UserError, match="has changed since"):
        write(plan)
    assert old.snapshot() == before


def test_a_cancelled_write_leaves_format_1(old):
    def cancel(done, total):
        raise KeyboardInterrupt

    before = old.snapshot()
    open_workspace(old.root)
    with pytest.raises(KeyboardInterrupt):
        write(make_plan(old.root, [], [], {}, "1", kept=read_manifest(old.root).files), cancel)
    assert old.snapshot() == before


def test_a_base_with_conflict_markers_is_refused(old):
    old.replace(f".dbjavagenix/base/{ENTITY}.base", "package", "<<<<<<< HEAD\npackage")
    assert "conflict markers" in old.run("generate", expect=2).stderr
