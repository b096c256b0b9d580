import pytest

from dbjavagenix_tui.codegen.output.renderer import Renderer
from dbjavagenix_tui.workflow.plan import outputs
from tests.bases import base_of, put_base
from tests.processes import imported_by
from tests.shop import JAVA


@pytest.fixture
def rendered(shop, monkeypatch):
    """The tables that are rendered from now on, in a project that is already written."""
    shop.run("generate", "--all", "--decline", "relation")
    tables, render = set(), Renderer.render

    def spy(self, spec):
        tables.update(filter(None, [spec.table]))
        return render(self, spec)

    monkeypatch.setattr(Renderer, "render", spy)
    return tables


def test_a_run_on_a_few_tables_renders_only_those(shop, rendered):
    shop.replace("dbjavagenix.toml", "[options]", '[options]\nauthor = "Shop team"')
    shop.run("generate", "--tables", "orders,product")
    assert rendered == {"orders", "product"}


def test_a_shared_file_whose_base_is_not_what_was_rendered_is_updated(shop):
    shop.run("generate", "--all")
    shared = f"{JAVA}/support/SortOrder.java"
    put_base(shop.root, shared, base_of(shop.root, shared).replace("One", "A", 1))
    shop.replace(f"{JAVA}/support/SortOrder.java", "One", "A")
    assert shop.statuses("check", expect=1) == {"SortOrder.java": "update"}


def test_many_tables_give_the_same_files_in_a_process_that_shares_the_work(shop, monkeypatch):
    shop.sql("".join(f"CREATE TABLE t{n} (id INTEGER PRIMARY KEY, c{n} TEXT);" for n in range(100)))
    imported_by("generate", "--all", "--project", shop.root)
    monkeypatch.setattr(outputs, "can_share", lambda: False)
    files = shop.json("check")["files"]
    assert len(files) > 1000
    assert {file["status"] for file in files} == {"unchanged"}
