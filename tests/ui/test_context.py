"""Context: options, suggestions, rules and the grid of overrides."""

import threading
import tomllib

from msgspec import structs

from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.ui.context import screen
from dbjavagenix_tui.ui.context.option_rows import option_rows
from dbjavagenix_tui.ui.context.style_option_rows import style_option_rows
from dbjavagenix_tui.ui.settings import Setting
from dbjavagenix_tui.workflow.recipe.settings import with_options
from dbjavagenix_tui.workflow.workspace import open_workspace
from tests.shop import JAVA
from tests.ui.driving import using

WRITE = ("4", "enter", "enter")


def recipe(shop):
    return tomllib.loads(shop.read("dbjavagenix.toml"))


def test_every_option_of_the_recipe_has_a_row(shop):
    workspace = with_options(open_workspace(shop.root), {"superclass": "a.B"})
    stored = []

    def apply(changed, said=""):
        stored.append(changed)

    of_style = style_option_rows(workspace, apply, workspace)
    for row in (*option_rows(workspace, apply, workspace), *of_style):
        if isinstance(row, Setting):
            row.store("@a.B" if "annotation" in row.key and row.value == "" else row.value)
    keys = {key for each in stored for key in each.recipe.options}
    assert keys == set(Options.__struct_fields__)
    for section in ("class_names", "packages"):
        names = {key for each in stored for key in each.recipe.options.get(section, ())}
        assert names == set(structs.asdict(getattr(Options(), section)))


async def test_options_show_their_origin_and_a_live_example(shop):
    async with using(shop.root) as user:
        await user.press("enter", "space", "enter")
        await user.move_to("Base package")
        assert "Application.java" in user.cursor_line
        await user.fill("com.example.shop.x")
        assert "your choice" in user.cursor_line
        assert "category → com.example.shop.x.entity.Category" in user.text
        await user.press("d")
        assert "category → com.example.shop.entity.Category" in user.text
        await user.press("k", "left")
        assert "‹ jpa ›" in user.cursor_line
        assert "The write adds it to pom.xml" in user.prose
        await user.press("enter")
        await user.move_to("pom.xml")
        assert "[x]" in user.cursor_line
        await user.press("enter", "enter")
    assert "spring-boot-starter-data-jpa" in shop.read("pom.xml")
    assert recipe(shop)["options"]["flavor"] == "jpa"


async def test_a_bad_value_is_refused_in_place(shop):
    async with using(shop.root) as user:
        await user.press("enter", "space", "enter")
        await user.move_to("Base package")
        await user.fill("com.example.shop.class")
        assert "not a legal Java package" in user.prose
        assert user.session.workspace.options.package == "com.example.shop"
        await user.press("backspace", "enter")
        assert "✗" not in user.text
        assert user.session.workspace.options.package == "com.example.shop.clas"


async def test_a_suggestion_applies_only_when_accepted(shop):
    async with using(shop.root) as user:
        await user.press("enter", "G", "p", "enter")
        assert "sys_role → com.example.shop.entity.SysRole" in user.text
        await user.open("Suggestions")
        await user.move_to("Strip the prefix sys_")
        await user.press("space")
        assert "sys_role → com.example.shop.entity.Role" in user.text
        assert "✦ Strip the prefix" not in user.text
        assert "Accepted: Strip the prefix sys_" in user.text


async def test_suggestions_lead_and_sections_open_and_close(shop):
    async with using(shop.root, (80, 40)) as user:
        await user.press("enter", "a", "enter")
        assert "[x] The server fills in columns  in sys_user" in user.cursor_line
        assert "Set created_at on create" in user.prose
        assert "Route prefix" not in user.text
        assert "Strip the prefix" not in user.text
        await user.open("More options")
        await user.move_to("Names")
        assert "Route prefix /api default" in user.prose
        await user.press("space", "j", "j", "j")
        await user.fill("/v2")
        await user.press("left")
        assert user.cursor_line.split() == ["❯", "▸", "Names", "Route", "prefix"]
        await user.press("right", "right", "j")
        assert "Strip prefixes" in user.cursor_line
        await user.find("sys_role tables")
        await user.press("backspace")
        assert user.cursor_line.split() == ["❯", "sys_role"]


async def test_a_layer_takes_along_those_that_need_it(shop):
    async with using(shop.root) as user:
        await user.press("enter", "space", "enter")
        await user.find("layers dto")
        await user.press("space")
        assert user.session.workspace.options.layers == ("entity", "dao", "mapper")
        assert "Unticked dto, and what needs it: converter, service and controller." in user.text


async def test_on_jpa_the_layers_have_their_own_names_and_keep_the_stored_ones(shop):
    async with using(shop.root) as user:
        await user.press("enter", "space", "enter")
        await user.move_to("Flavor")
        await user.press("left")
        await user.seek("mapper")
        assert "converter" in user.cursor_line
        await user.press("space")
        assert "Unticked converter, and what needs it: service and controller." in user.text
        await user.press("j", "j", "space")
        assert "Ticked service, and with it converter." in user.text
        await user.press("e", "j", "j", "j", "space", "j", "space", "enter")
        assert "entity, repository, converter, dto, service*" in user.text
        assert "Kept, as other layers need it: repository" in user.text
        await user.press("d", "enter", *WRITE)
    assert recipe(shop)["options"]["layers"] == ["entity", "dao", "mapper", "dto", "service"]


async def test_rules_are_added_checked_and_dropped(shop):
    async with using(shop.root) as user:
        await user.press("enter", "j", "j", "j", "space", "enter")
        await user.find("type rules")
        await user.press("space")
        await user.type("datetime")
        await user.press("enter", "j")
        await user.fill("Nonsense")
        await user.press("enter")
        assert "Nonsense" in user.prose.partition("✗")[2]
        await user.fill("String")
        await user.press("enter")
        await user.find("column rules")
        for pattern in ("note", "stat*"):
            await user.press("G", "space")
            await user.type(pattern)
            await user.press("enter", "j", "j", "j", "space", "enter")
        await user.press("g", "d", *WRITE)
    assert recipe(shop)["types"] == {"datetime": "String"}
    assert recipe(shop)["columns"] == {"stat*": {"omit": True}}


async def test_e_asks_which_table_only_among_several(shop):
    async with using(shop.root) as user:
        await user.press("enter", "space", "enter", "e")
        assert "Edit category" in user.text
        await user.press("enter", "2", "j", "space", "enter", "e")
        assert "Edit which table?" in user.text
        await user.find("low_*")
        assert "Edit low_stock" in user.text


async def test_the_grid_changes_a_table_and_its_columns(shop):
    async with using(shop.root) as user:
        await user.press("enter", "j", "j", "j", "space", "enter", "e")
        await user.fill("not a class")
        assert "✗" in user.text
        await user.press("escape")
        await user.fill("Purchase")
        await user.press("j")
        await user.fill("buys")
        await user.press("j", "space", "space", "j", "space", "enter")
        await user.move_to("status")
        await user.fill("state")
        await user.press("l", "l", "l", "space", "l", "space", "space")
        await user.press("j", "space", "j", "h", "h", "h")
        await user.fill("String")
        await user.press("d", "l", "space", "enter")
        assert "orders → com.example.shop.entity.Purchase  /api/buys" in user.text
        await user.press(*WRITE)
    assert recipe(shop)["table"]["orders"] == {
        "class": "Purchase",
        "route": "buys",
        "key": ["user_id"],
        "columns": {
            "status": {"name": "state", "read_only": True},
            "note": {"secret": True},
            "placed_at": {"omit": True},
        },
    }
    assert "String state;" in shop.read(f"{JAVA}/entity/Purchase.java")


async def test_validation_is_cancelled_and_taken_up_again(shop, monkeypatch):
    validate, go_on = screen.validate_context, threading.Event()
    monkeypatch.setattr(screen, "validate_context", lambda *a: go_on.wait() and validate(*a))
    async with using(shop.root) as user:
        await user.press("enter", "a")
        user.send("enter")
        await user.drawn()
        assert "Validating" in user.lines[-2]
        await user.press("ctrl+c")
        go_on.set()
        assert "Cancelled: validating." in user.lines[-2]
        await user.press("r")
        assert "Validated the project for 8 tables." in user.lines[-2]
