import pytest
from jinja2 import Environment, nodes

from dbjavagenix_tui.codegen.output.renderer import Renderer
from dbjavagenix_tui.codegen.output.template_sources import builtin_templates
from dbjavagenix_tui.workflow import outputs as rendering
from dbjavagenix_tui.workflow import stamps
from tests.processes import imported_by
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


def test_a_check_that_finds_no_change_loads_neither_jinja_nor_sqlalchemy(shop):
    assert "jinja2" in imported_by("generate", "--all", "--project", shop.root)
    assert not imported_by("check", "--project", shop.root) & {"jinja2", "sqlalchemy"}


def test_a_shared_file_whose_base_is_not_what_was_rendered_is_rendered_again(shop):
    shop.run("generate", "--all")
    shop.replace(f".dbjavagenix/base/{JAVA}/support/SortOrder.java.base", "One", "A")
    shop.replace(f"{JAVA}/support/SortOrder.java", "One", "A")
    assert shop.statuses("check", expect=1) == {"SortOrder.java": "update"}


def test_a_process_older_than_its_code_on_disk_leaves_no_stamp_that_holds(
    shop, rendered, monkeypatch
):
    shop.sql("ALTER TABLE orders ADD COLUMN total INT")
    with monkeypatch.context() as patch:
        patch.setattr(stamps, "LOADED_AT", 0)
        patch.setattr(stamps, "_generator", stamps._generator.__wrapped__)
        shop.run("generate")
    rendered.clear()
    shop.run("check")
    assert "orders" in rendered


def test_no_built_in_template_reads_what_its_stamp_leaves_out():
    parsed = map(Environment().parse, builtin_templates().values())
    names = {name.name for template in parsed for name in template.find_all(nodes.Name)}
    assert "entity" in names
    assert "entities" not in names


def test_many_tables_give_the_same_files_in_a_process_that_shares_the_work(
    shop, tmp_path, monkeypatch
):
    shop.sql("".join(f"CREATE TABLE t{n} (id INTEGER PRIMARY KEY, c{n} TEXT);" for n in range(100)))
    imported_by("generate", "--all", "--project", shop.root)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "empty cache"))
    monkeypatch.setattr(rendering, "can_share", lambda: False)
    files = shop.json("check")["files"]
    assert len(files) > 1000
    assert {file["status"] for file in files} == {"unchanged"}
