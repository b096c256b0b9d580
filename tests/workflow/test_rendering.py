import pytest

from dbjavagenix_tui.codegen.render import Renderer
from tests.shop import JAVA


@pytest.fixture
def rendered(shop, monkeypatch):
    """The tables that are rendered from now on, in a project that is already written."""
    shop.run("generate", "--all")
    tables, render = set(), Renderer.render

    def spy(self, spec):
        tables.update(filter(None, [spec.table]))
        return render(self, spec)

    monkeypatch.setattr(Renderer, "render", spy)
    return tables


def test_only_tables_that_changed_are_rendered_again(shop, rendered):
    shop.run("check")
    assert rendered == set()
    shop.sql("ALTER TABLE orders ADD COLUMN total INT")
    assert shop.statuses("generate")["Order.java"] == "update"
    assert rendered == {"orders"}


def test_a_run_on_a_few_tables_renders_only_those(shop, rendered):
    shop.replace("dbjavagenix.toml", "[options]", '[options]\nauthor = "Shop team"')
    shop.run("generate", "--tables", "orders,product")
    assert rendered == {"orders", "product"}


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("dbjavagenix.toml", "[options]", '[options]\nauthor = "Shop team"'),
        ("dbjavagenix.toml", "[options]", '[columns."*_id"]\nread_only = true\n[options]'),
        ("pom.xml", ">3.5.16<", ">2.7.18<"),
        (f".dbjavagenix/base/{JAVA}/entity/Order.java.base", "class Order", "class Other"),
    ],
)
def test_whatever_else_changes_has_the_table_rendered(shop, rendered, path, old, new):
    shop.replace(path, old, new)
    shop.run("generate", "--dry-run", expect=int(path == "pom.xml"))
    assert "orders" in rendered


def test_a_damaged_cache_costs_only_time(shop, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    shop.run("generate", "--all")
    [notes] = (tmp_path / "cache").glob("*/stamps/*")
    notes.write_text('{"orders": ')
    assert shop.statuses("check") == {}
