import shutil

from dbjavagenix_tui import __version__
from dbjavagenix_tui.workflow.report.drift import Mark, table_marks
from dbjavagenix_tui.workflow.sources.connection import connect
from dbjavagenix_tui.workflow.sources.datasources import choose_source
from dbjavagenix_tui.workflow.workspace import open_workspace
from tests.bases import put_base
from tests.shop import JAVA, Shop


def test_check_says_which_column_moved_and_writes_nothing(shop):
    shop.run("generate", "--tables", "orders,product")
    shop.sql("ALTER TABLE orders ADD COLUMN total DECIMAL(8,2)")
    before = shop.snapshot()
    files = len(shop.statuses("check", expect=1))
    lines = shop.run("check", expect=1).stdout.splitlines()
    assert lines[0] == f"orders: column total added, {files} files"
    assert shop.json("check", expect=1)["drift"] == [
        {"table": "orders", "causes": ["schema"], "details": ["column total added"], "files": files}
    ]
    assert shop.snapshot() == before


def test_check_tells_a_changed_recipe_from_a_changed_schema(shop):
    shop.run("generate", "--tables", "orders,product")
    shop.write("dbjavagenix.toml", shop.read("dbjavagenix.toml") + '[table.orders]\nroute = "o"\n')
    [drift] = shop.json("check", expect=1)["drift"]
    assert (drift["table"], drift["causes"]) == ("orders", ["recipe"])


def test_check_names_another_generator_only_when_its_output_differs(shop):
    shop.run("generate", "--tables", "orders")
    shop.replace(".dbjavagenix/manifest.json", f'"{__version__}"', '"0.0.1"')
    shop.run("check")
    path = f"{JAVA}/entity/Order.java"
    shop.write(path, f"// Older.\n{shop.read(path)}")
    put_base(shop.root, path, shop.read(path))
    [drift] = shop.json("check", expect=1)["drift"]
    assert drift["causes"] == ["generator"]
    assert drift["details"] == [f"written by version 0.0.1, this is {__version__}"]


def test_hand_edits_and_unselected_tables_are_no_drift(shop):
    shop.run("generate", "--tables", "orders")
    shop.replace(f"{JAVA}/entity/Order.java", "\n}\n", "\n    void mine() {}\n}\n")
    shop.sql("CREATE TABLE other (id INT); ALTER TABLE product ADD COLUMN colour TEXT")
    assert shop.json("check")["drift"] == []


def test_a_clone_with_crlf_elsewhere_gets_the_same_plan(shop, tmp_path):
    shop.run("generate", "--all")
    shop.replace(f"{JAVA}/entity/Order.java", "\n}\n", "\n    void mine() {}\n}\n")
    shop.sql("ALTER TABLE orders ADD COLUMN total INT")
    clone = Shop(tmp_path / "a clone")
    shutil.copytree(shop.root, clone.root, ignore=shutil.ignore_patterns("local"))
    for path in clone.root.rglob("*"):
        if path.is_file() and path.suffix != ".db":
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert clone.json("check", "--diff", expect=1) == shop.json("check", "--diff", expect=1)
    assert clone.statuses("generate", "--tables", "orders")["Order.java"] == "merge"
    text = (clone.root / JAVA / "entity/Order.java").read_bytes()
    assert text.count(b"\n") == text.count(b"\r\n")


def test_tables_are_marked_new_changed_or_gone_since_the_last_write(shop):
    shop.run("generate", "--tables", "orders,order_item,category")
    shop.sql("CREATE TABLE a (b INT); ALTER TABLE orders ADD COLUMN c INT; DROP TABLE order_item")
    workspace = open_workspace(shop.root)
    schema = connect(choose_source(workspace), workspace).schema
    marks = table_marks(workspace.manifest, schema)
    assert marks == {"a": Mark.NEW, "orders": Mark.CHANGED, "order_item": Mark.GONE}


def test_check_says_what_settles_files_that_generate_alone_leaves(shop):
    shop.run("generate", "--tables", "orders")
    shop.run("generate", "--flavor", "jpa", "--fix-build")
    result = shop.run("check", expect=1)
    assert "orders: no longer generated, 1 file" in result.stdout
    assert "--prune" in result.stdout
    assert "with the flags named above" in result.stderr
