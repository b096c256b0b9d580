"""The manual stays true: its examples run, and it names all that there is."""

import re
import shlex
import textwrap
from pathlib import Path

import click
import pytest

from dbjavagenix_tui.cli.main import cli
from dbjavagenix_tui.codegen.recipe import model as recipe
from dbjavagenix_tui.codegen.recipe import style
from tests.shop import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def flags(command):
    yield from (flag for each in command.params for flag in each.opts if flag.startswith("--"))
    for inner in command.commands.values() if isinstance(command, click.Group) else ():
        yield from flags(inner)


def test_every_flag_is_documented():
    manual = page("commands.md") + page("mcp.md")
    assert [flag for flag in flags(cli) if not re.search(rf"{flag}(?![\w-])", manual)] == []


def test_every_key_of_the_recipe_is_documented():
    sections = (recipe.Options, recipe.Packages, recipe.ClassNames, recipe.Connection)
    sections += (recipe.TableOverride, recipe.ColumnOverride, recipe.Recipe)
    sections += (recipe.Group, style.EndpointStyle, style.Paging, style.Result, style.Results)
    keys = {key for section in sections for key in section.__struct_encode_fields__}
    manual = page("recipe.md")
    assert [key for key in keys if not re.search(rf"[`\[.]{key}[`\].]", manual)] == []


def test_the_example_routes_and_results_give_the_example_code(shop):
    manual = page("recipe.md").partition("\n## Routes, results and paging\n")[2]
    shop.write("dbjavagenix.toml", "format = 1\n" + "".join(blocks(manual, "toml")))
    shop.run("generate", "--tables", "product")
    [controller] = shop.root.rglob("ProductController.java")
    assert textwrap.indent(blocks(manual, "java")[-1], " " * 4) in controller.read_text("utf-8")


def test_the_readme_shows_code_that_is_generated(shop):
    [shown] = blocks((ROOT / "README.md").read_text("utf-8"), "java")
    shop.run("generate", "--all", "--flavor", "jpa", "--fix-build")
    [service] = shop.root.rglob("OrderServiceImpl.java")
    assert textwrap.indent(shown, " " * 4) in service.read_text("utf-8")


def test_the_example_recipe_generates(shop):
    shop.write("dbjavagenix.toml", blocks(page("recipe.md"), "toml")[0])
    report = shop.json("generate")
    assert [table["class"] for table in report["tables"]] == ["Purchase", "Product", "User"]
    assert report["warnings"] == []


@pytest.mark.java
def test_the_example_commands_run_in_the_demo(shop, monkeypatch):
    monkeypatch.chdir(shop.root)
    lines = "".join(blocks(page("commands.md"), "sh")).splitlines()
    assert len(lines) > 5
    for line in lines:
        run(*shlex.split(line)[1:])


@pytest.mark.parametrize("source", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(source):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", source.read_text("utf-8"))
    assert [target for target in targets if not (source.parent / target).exists()] == []


@pytest.mark.parametrize("source", PAGES, ids=lambda path: path.name)
def test_links_to_sections_find_their_headings(source):
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#([^)]+)\)", source.read_text("utf-8"))
    for target, anchor in links:
        text = (source.parent / (target or source.name)).read_text("utf-8")
        headings = re.findall(r"^#+ (.+)", text.lower(), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
