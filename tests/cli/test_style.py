"""A house style is learned once and pinned, and a later one gets a group of its own."""

import re
import tomllib

import pytest

import dbjavagenix_tui
from dbjavagenix_tui.codegen.house import choice
from dbjavagenix_tui.workflow.new_project.starters import open_demo
from tests.mcp.agent import in_process
from tests.shop import JAVA, Shop
from tests.styled import add_plain, keep_only, with_features

FIRST = ("generate", "--tables", "contract", "--like", "DeskResource")
GRANTS = ["contract:read", "contract:add", "contract:edit", "contract:remove"]


@pytest.fixture
def shop(shop):
    return with_features(shop)


@pytest.fixture
def lessons(monkeypatch):
    """The `like` of each time that the style is learned."""
    asked, learn = [], choice.lesson_for
    monkeypatch.setattr(choice, "lesson_for", lambda *a: asked.append(a[-1]) or learn(*a))
    return asked


def recipe(shop):
    return tomllib.loads(shop.read("dbjavagenix.toml"))


def endpoints(report):
    return report["tables"][0]["endpoints"]


def test_a_first_style_is_stored_and_never_learned_again(shop, lessons):
    report = shop.json(*FIRST)
    assert "GET /admin/contract/get" in endpoints(report)
    assert report["permissions"] == GRANTS
    assert recipe(shop)["like"] == "DeskResource"
    assert recipe(shop)["groups"]["DeskResource"]["options"]["style"] == "DeskResource"
    add_plain(shop, "Hall", "Stage", "Row", "Gate")
    assert shop.json("generate", "--suggested")["written"] == []
    later = shop.json("generate", "--tables", "refund", "--suggested")
    assert "GET /admin/refund/get" in endpoints(later)
    assert lessons == ["DeskResource"]


def test_the_same_command_again_changes_nothing_and_keeps_edits_to_the_templates(shop):
    shop.run(*FIRST)
    shop.replace(".dbjavagenix/templates/DeskResource/DeskResource.java.j2", '"/get"', '"/one"')
    assert shop.json("generate")["permissions"] == []
    report = shop.json(*FIRST)
    assert (report["written"], "GET /admin/contract/one" in endpoints(report)) == ([], True)


def test_it_is_followed_with_no_flag_and_check_does_not_look(shop, lessons):
    said = shop.run("generate", "--tables", "contract").stderr
    assert f"Following {recipe(shop)['like']}." in said
    assert (shop.root / JAVA / "admin/web/ContractResource.java").exists()
    shop.run("check")
    shop.run("doctor")
    assert lessons == [""]


def test_a_lone_controller_is_no_style_to_follow(tmp_path):
    shop = Shop(open_demo(tmp_path / "other"))
    shop.add_class("hello", "HelloController", '@RestController @RequestMapping("/hello") class')
    report = shop.json("generate", "--tables", "product")
    assert (report["like"], report["tables"][0]["route"]) == (None, "/api/products")


def test_a_declined_style_is_learned_only_for_like(shop, lessons):
    shop.run("generate", "--tables", "contract", "--decline", "style", "--decline", "guards")
    shop.run("generate", "--tables", "refund", "--suggested")
    assert (recipe(shop)["declined"], lessons) == (["guards", "style"], [])
    report = shop.json("generate", "--tables", "invoice", "--like", "desk")
    assert "GET /admin/invoice/get" in endpoints(report)


def test_a_route_and_operations_that_are_set_by_hand_stay(shop):
    shop.write("dbjavagenix.toml", '[table.contract]\nroute = "deals"\noperations = ["get"]\n')
    assert endpoints(shop.json(*FIRST)) == ["GET /api/deals/get"]
    controller = shop.read(f"{JAVA}/admin/web/ContractResource.java")
    assert re.findall(r"@\w+Mapping.*", controller) == [
        '@RequestMapping("/api/deals")',
        '@GetMapping("/get")',
    ]


@pytest.mark.parametrize("order", [("DeskResource", "Ticket"), ("Ticket", "DeskResource")])
def test_a_second_style_is_as_if_it_were_the_first_and_changes_no_other_table(shop, order):
    second = ("generate", "--tables", "invoice", "--like", order[1])

    def own_files(report):
        return {each["path"] for each in report["files"] if each["table"] == "invoice"}

    keep_only(shop, order[1])
    alone = shop.json(*second)
    texts = {path: shop.read(path) for path in own_files(alone)}
    shop.run("undo")
    keep_only(shop, order[0])
    shop.run("generate", "--tables", "contract", "--like", order[0])
    before = recipe(shop)
    keep_only(shop, order[1])
    report = shop.json(*second)
    assert {path: shop.read(path) for path in own_files(report)} == texts
    assert {each["table"] for each in report["files"]} <= {"invoice", None}
    after = recipe(shop)
    assert (after["options"], after.get("columns")) == (before["options"], None)
    assert shop.statuses("check") == {}
    shop.run("generate", "--tables", "refund", "--like", order[1])
    groups = [each["tables"] for each in recipe(shop)["groups"].values()]
    assert groups == [["contract"], ["invoice", "refund"]]


def test_a_feature_word_is_a_group_and_a_table_is_in_one_only(shop):
    shop.run(*FIRST, "--feature", "legal")
    shop.run("generate", "--tables", "refund", "--feature", "legal")
    options = {"style": "DeskResource", "feature": "legal"}
    assert recipe(shop)["groups"] == {
        "legal": {"tables": ["contract", "refund"], "like": "DeskResource", "options": options}
    }
    shop.run("generate", "--tables", "refund", "--feature", "money")
    members = {name: each["tables"] for name, each in recipe(shop)["groups"].items()}
    assert members == {"legal": ["contract"], "money": ["refund"]}


def test_an_edit_to_a_group_is_drift_of_its_tables_alone(shop):
    shop.run("generate", "--tables", "contract")
    shop.run("generate", "--tables", "refund", "--feature", "money")
    shop.replace("dbjavagenix.toml", 'feature = "money"', 'operations = ["get"]')
    drift = shop.json("check", expect=1)["drift"]
    assert [(each["table"], each["causes"]) for each in drift] == [("refund", ["recipe"])]


def test_a_group_s_datasource_holds_for_its_tables(shop):
    shop.run("generate", "--tables", "contract,refund", "--decline", "style", "--decline", "guards")
    group = '\n[groups.money]\ntables = ["refund"]\ndatasource = "bank"\n'
    shop.write("dbjavagenix.toml", shop.read("dbjavagenix.toml") + group)
    assert shop.json("check")["unchecked"] == [{"datasource": "bank", "tables": ["refund"]}]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (("--like", "Ticket"), "names no table"),
        (("--feature", "money"), "names no table"),
        (("--tables", "refund", "--like", "Tiket"), "Did you mean Ticket"),
        (("--tables", "refund", "--like", ""), "cannot be empty"),
        (("--tables", "refund", "--feature", "../x"), "one word"),
        (("--tables", "refund", "--like", "Ticket", "--decline", "style"), "and declined"),
    ],
)
def test_what_cannot_take_effect_is_refused(shop, flags, said):
    shop.run(*FIRST)
    before = shop.snapshot()
    assert said in shop.run("generate", *flags, expect=2).stderr
    assert shop.snapshot() == before


async def test_every_face_lists_what_is_not_learned(shop):
    extra = '    @GetMapping("/dust")\n    public int dust() { return 1; }\n\n    @PreAuthorize('
    path = f"{JAVA}/admin/web/DeskResource.java"
    shop.write(path, shop.read(path).replace("    @PreAuthorize(", extra, 1))
    missing = shop.json(*FIRST, "--dry-run")["not_learned"]
    assert [each["key"] for each in missing] == ["handlers"]
    assert "left out: GET /admin/desk/dust." in shop.run(*FIRST, "--dry-run").stderr
    project = dbjavagenix_tui.open_project(shop.root)
    schema = dbjavagenix_tui.read_schema(project)
    plan = dbjavagenix_tui.make_plan(project, schema, "contract", like="Desk", feature="legal")
    assert plan.not_learned == tuple((each["key"], each["text"]) for each in missing)
    assert plan.permissions == tuple(GRANTS)
    assert isinstance(plan.suggestions[0], dbjavagenix_tui.Suggestion)
    async with in_process(shop.root) as agent:
        connection = (await agent.call("db_connect_test"))["connection_id"]
        done = await agent.generate(connection_id=connection, table_name="contract", like="Desk")
    assert (done["not_learned"], done["permissions"]) == (missing, GRANTS)


def test_the_closing_note_says_what_guards_the_endpoints(shop):
    shop.add_class("config", "Security", "@EnableMethodSecurity class")
    shop.add_class("config", "Security", "@EnableMethodSecurity class")
    said = shop.run(*FIRST).stderr
    assert f"someone has to grant: {', '.join(GRANTS)}" in said
    assert "Every endpoint checks a permission.\n" in said
    keep_only(shop, "Ticket")
    said = shop.run("generate", "--tables", "refund", "--like", "Ticket").stderr
    assert "No endpoint of these tables checks a permission. " in said
    assert "The URL rules of Spring Security decide who may call them.\n" in said
    assert "has to grant" not in said
    (shop.root / JAVA / "admin/domain/Contract.java").unlink()
    assert (
        "5 endpoints check no permission: GET /api/refunds, "
        in shop.run("generate", "--restore").stderr
    )
