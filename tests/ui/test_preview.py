"""Preview: reading the files, and deciding about them."""

import sys
import threading

import pytest

from dbjavagenix_tui.changes.merge.files import Merged
from dbjavagenix_tui.workflow import run
from tests.shop import JAVA
from tests.ui.driving import TO_PREVIEW, using

ORDER = f"{JAVA}/entity/Order.java"
WRITE = ("enter", "enter")


def files(user):
    return [row.rpartition("/")[2] for row in user.app.screen.list.rows if isinstance(row, str)]


def colours_of(user, word):
    strips = user.app.screen._compositor.render_strips()
    return {each.style.color for strip in strips for each in strip if each.text.strip() == word}


async def test_a_diff_opens_on_the_whole_of_a_change_below_its_imports(written):
    kinds = ("DATE", "TIME", "DECIMAL(10, 2)", "UUID")
    written.sql(";".join(f"ALTER TABLE orders ADD c{n} {kind}" for n, kind in enumerate(kinds)))
    async with using(written.root, (80, 16)) as user:
        await user.press("enter")
        await user.move_to("OrderRequest.java")
        added = "".join(each[43:78].strip() for each in user.lines if each[41] == "+")
        assert "@LosslessLocalTimec1," in added.replace(" ", "")
        assert "BigDecimalc2," in added.replace(" ", "")


async def test_the_first_file_shows_before_the_plan_is_ready(shop, monkeypatch):
    draft_of, reached, go_on = run.draft_of, threading.Event(), threading.Event()

    def held(*arguments, **flags):
        reached.set()
        go_on.wait()
        return draft_of(*arguments, **flags)

    monkeypatch.setattr(run, "draft_of", held)
    async with using(shop.root) as user:
        await user.press("enter", "a", "enter")
        user.send("enter")
        while not reached.is_set():
            await user.drawn()
        user.send("enter")
        await user.drawn()
        assert "public class Category" in user.text
        assert user.step == "Preview"
        user.send("/", "x")
        await user.drawn()
        assert "Rendering" in user.lines[-2]
        user.send("ctrl+c")
        await user.drawn()
        assert "Rendering" in user.lines[-2]
        assert not user.app.page.typing
        await user.press("ctrl+c")
        go_on.set()
        assert user.session.draft is None
        await user.press("r", "enter")
        assert user.step == "Write"


async def test_java_and_xml_are_highlighted(written):
    async with using(written.root, (120, 30)) as user:
        await user.press("enter")
        assert len(colours_of(user, "private") | colours_of(user, "Long")) == 2
        await user.find("*.xml")
        assert len(colours_of(user, "resultMap") | colours_of(user, "column")) == 2


async def test_files_are_grouped_and_filtered(written):
    written.sql("ALTER TABLE orders ADD total INT")
    (written.root / JAVA / "dto/ProductFilter.java").unlink()
    async with using(written.root) as user:
        await user.press("enter")
        assert "Order.java" in files(user)
        assert "Product.java" not in files(user)
        await user.press("s")
        assert "Product.java" in files(user)
        await user.press("F")
        assert "shop/entity/" in user.text
        assert "Order.java" in user.cursor_line
        await user.press("s", "s")
        assert files(user) == ["ProductFilter.java"]
        await user.press("space", *WRITE)
    assert (written.root / JAVA / "dto/ProductFilter.java").exists()


async def test_a_filtered_group_counts_and_ticks_only_the_files_that_are_shown(shop):
    shop.write("dbjavagenix.toml", "[table.orders.columns.gone]\nomit = true\n")
    async with using(shop.root) as user:
        await user.press(*TO_PREVIEW)
        await user.move_to("OrderServiceImpl")
        await user.find("orderserv")
        assert files(user) == ["OrderService.java", "OrderServiceImpl.java"]
        assert "OrderServiceImpl.java" in user.cursor_line
        assert "! The recipe's" in user.lines[3]
        await user.press("g")
        assert user.cursor_line.split() == ["❯", "orders", "2"]
        await user.press("space")
        unticked = [each.path for each in user.session.draft.plan.changes if not each.ticked]
        assert [path.rpartition("/")[2] for path in unticked] == files(user)


async def test_a_search_scrolls_sideways_to_its_match(shop):
    async with using(shop.root) as user:
        await user.press(*TO_PREVIEW)
        await user.find("OrderController")
        await user.press("tab")
        await user.find("PageQuery page")
        assert "@Valid PageQuery page" in user.text
        await user.find("nowhere")
        assert "No match" in user.text
        await user.press("escape", "escape")
        assert "No match" not in user.text


async def test_a_warning_in_the_status_line_names_files_without_their_folders(shop):
    async with using(shop.root) as user:
        await user.press(*TO_PREVIEW, "space")
        assert (
            user.lines[-2].strip() == "Category.java is not written, but CategoryDao.java needs it."
        )
        await user.find("no such file")
        assert "Nothing matches." in user.text


async def test_diff_whole_file_jumps_search_zoom_and_copy(written):
    written.sql("ALTER TABLE orders ADD total INT")
    async with using(written.root) as user:
        await user.press("enter", "c")
        assert "+     private Integer total;" in user.text
        assert "+    private Integer total;" in user.app.clipboard
        await user.press("v", "c")
        assert "package com.example" in user.text
        assert user.app.clipboard.startswith("package com.example")
        await user.press("n", "n")
        assert "getTotal" in user.text
        await user.press("n")
        assert "OrderDao.xml" in user.cursor_line
        await user.press("k", "z")
        assert "OrderDao" not in user.text
        await user.type("/setstatus")
        assert "1 line: /setstatus" in user.text
        await user.press("enter")
        assert "public void setStatus(String status)" in user.text
        assert "Match 1 of 1" in user.text
        await user.press("v")
        assert not any(line.count("getId()") == 2 for line in user.lines)
        await user.resize(200, 50)
        assert any(line.count("getId()") == 2 for line in user.lines)


async def test_an_unticked_file_is_not_written_and_stays_unticked(shop):
    async with using(shop.root) as user:
        await user.press("enter", "space", "4", "space")
        assert "Category" in user.lines[-2]
        assert "1 warning" in user.text
        await user.press("2", "j", "space", "4")
        await user.move_to("Category.java")
        assert "[ ]" in user.cursor_line
        await user.press(*WRITE)
    assert not (shop.root / JAVA / "entity/Category.java").exists()
    assert (shop.root / JAVA / "entity/LowStock.java").exists()


async def test_a_write_that_would_lose_a_line_is_refused_beforehand(written, monkeypatch):
    written.replace(ORDER, "public class", "// Mine.\npublic class")
    written.sql("ALTER TABLE orders ADD weight INT")
    forgetful = "dbjavagenix_tui.changes.merge.files.merge"
    monkeypatch.setattr(forgetful, lambda *texts: Merged(texts[-1], texts[-1]))
    async with using(written.root, (140, 24)) as user:
        await user.press("enter", "w")
        assert "hand-written lines would be lost" in user.text
        await user.press("escape", "enter")
        assert "hand-written lines would be lost" in user.text
        assert "Nothing is written yet" not in user.text


async def test_a_warning_stands_beside_its_table(shop):
    shop.sql('CREATE TABLE a (id INTEGER PRIMARY KEY, "x\x01" TEXT)')
    async with using(shop.root, (140, 24)) as user:
        await user.press("enter", "space", "4")
        (row,) = (y for y, line in enumerate(user.lines) if "! Column x" in line)
        assert user.lines[row - 1].startswith("│  a ")
        await user.press("w")
        assert "a: Column x" in user.text


@pytest.mark.parametrize(
    ("keys", "field"),
    [
        (("m",), "Object note"),
        (("t", "y"), "Integer note"),
        (("t", "enter", "n"), None),
        (("m", "space"), None),
        (("space", "a", "a"), None),
    ],
)
async def test_a_conflict_shows_both_sides_and_only_y_loses_mine(conflicted, keys, field):
    before = conflicted.read(ORDER)
    async with using(conflicted.root) as user:
        await user.press("enter")
        assert "conflict" in user.cursor_line
        assert "private Object note;" in user.text
        assert "private Integer note;" in user.text
        await user.press(*keys, *WRITE)
    if field:
        assert f"private {field};" in conflicted.read(ORDER)
        assert "Integer getNote()" in conflicted.read(ORDER)
        conflicted.run("check")
    else:
        assert conflicted.read(ORDER) == before


async def test_a_conflict_is_settled_in_the_editor_over_two_sittings(conflicted, monkeypatch):
    editor = conflicted.root.parent / "my editor.py"
    editor.write_text(
        "import pathlib, re, sys\n"
        "file = pathlib.Path(sys.argv[1]); text = file.read_text()\n"
        "first = text.replace('Object note', 'Number note')\n"
        "second = re.sub(r'<<<<<<<.*\\n|=======\\n.*\\n>>>>>>>.*\\n', '', text)\n"
        "file.write_text(second if first == text else first)\n"
    )
    async with using(conflicted.root) as user:
        await user.press("enter", "e")
        assert "The editor false failed" in user.prose
        monkeypatch.setenv("EDITOR", f"{sys.executable} '{editor}'")
        await user.press("e")
        assert "still has conflict markers" in user.prose
        await user.press("e", "q")
        assert "not written yet, and would be lost" in user.prose
        await user.press("n", *WRITE)
    assert "private Number note;" in conflicted.read(ORDER)
    conflicted.run("check")


async def test_consent_does_not_outlive_the_text_it_was_given_for(conflicted):
    async with using(conflicted.root) as user:
        await user.press("enter", "t", "y", "r")
        assert "[x]" in user.cursor_line
        conflicted.replace(ORDER, "Object note", "Comparable<?> note")
        await user.press("r")
        assert "conflict" in user.cursor_line


async def test_a_foreign_file_is_replaced_only_on_y(shop):
    shop.add_class("entity", "Category", "public class")
    async with using(shop.root) as user:
        await user.press("enter", "space", "4", "a", "a", "space", "enter", "n")
        assert "foreign" in user.cursor_line
        await user.press("space", "y", *WRITE)
    assert "getCode" in shop.read(f"{JAVA}/entity/Category.java")


@pytest.mark.parametrize(("keys", "stays"), [(("o",), True), (("space", "y"), False)])
async def test_an_edited_orphan_is_released_or_removed(written, keys, stays):
    product = f"{JAVA}/entity/Product.java"
    written.replace(product, "public class", "// mine\npublic class")
    written.sql("DROP TABLE product")
    async with using(written.root) as user:
        await user.press("enter")
        await user.move_to("Product.java")
        assert "[ ]" in user.cursor_line
        assert "you edited it" in user.prose
        await user.press(*keys, *WRITE)
    assert (written.root / product).exists() == stays
    assert not (written.root / JAVA / "controller/ProductController.java").exists()
    written.run("check")


async def test_r_renders_own_templates_again(written):
    template = ".dbjavagenix/templates/common/controller.java.j2"
    written.write(template, "\n{{ nope }}")
    async with using(written.root) as user:
        await user.press("enter", "enter")
        assert "controller.java.j2, line 2" in user.prose
        assert user.step == "Preview"
        written.write(template, "// mine, for {{ entity.name }}\n")
        await user.press("r")
        await user.find("OrderController")
        await user.press("v")
        assert "// mine, for Order" in user.text


async def test_a_filter_does_not_outlive_the_files_it_was_typed_for(conflicted):
    async with using(conflicted.root) as user:
        await user.press("enter")
        await user.find("xml")
        await user.press("2", "g", "space", "4")
        assert "conflict" in user.cursor_line


async def test_owning_an_orphan_counts_those_that_it_needs(written):
    written.sql("DROP TABLE product")
    async with using(written.root) as user:
        await user.press("enter")
        await user.find("ProductController")
        await user.press("o")
        owned = sum(change.released for change in user.session.draft.plan.changes)
        assert owned > 1
        assert f"you own the {owned} files marked yours" in user.text


async def test_a_long_recipe_scrolls_to_its_last_line_and_its_last_cell(shop):
    lines = "".join(f"# line {number}\n" for number in range(1200))
    shop.write("dbjavagenix.toml", f"{lines}# {'wide ' * 20}end\n")
    async with using(shop.root) as user:
        await user.press("enter")
        await user.move_to("product")
        await user.press("space", "4")
        await user.move_to("dbjavagenix.toml")
        await user.press("v", "tab", "G")
        assert "# wide wide" in user.text
        await user.press(*"l" * 12)
        assert "wide end" in user.text
