"""On JPA with relations, one table's entity names another's. No run may leave that broken."""

import pytest

from tests.shop import JAVA

ORDER = f"{JAVA}/entity/Order.java"


@pytest.fixture
def shop(shop):
    shop.sql(
        """CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT);
        ALTER TABLE orders ADD COLUMN customer_id INTEGER REFERENCES customer (id);
        CREATE TABLE parcel (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders (id));
        CREATE TABLE note (id INTEGER PRIMARY KEY, body TEXT);"""
    )
    recipe = 'tables = ["customer", "note", "orders", "parcel"]\n[options]\nflavor = "jpa"\n'
    shop.write("dbjavagenix.toml", f"format = 1\n{recipe}relations = true\n")
    return shop


@pytest.fixture
def renamed(shop):
    """Written, and then the class Customer is renamed in the recipe."""
    shop.run("generate", "--fix-build")
    shop.write(
        "dbjavagenix.toml", shop.read("dbjavagenix.toml") + '[table.customer]\nclass = "Client"'
    )
    return shop


def tables(report):
    return [table["name"] for table in report["tables"]]


def held(report):
    return {file["table"] for file in report["files"] if "held_by" in file}


@pytest.mark.parametrize("named", ["customer", "orders"])
def test_a_renamed_class_is_written_with_the_entities_that_name_it(renamed, named):
    report = renamed.json("generate", "--tables", named)

    assert tables(report) == ["customer", "orders"]
    assert "so this run also covers" in report["warnings"][0]
    assert "private Client customer;" in renamed.read(ORDER)
    assert renamed.statuses("check") == {}


def test_a_run_that_moves_nothing_stays_with_its_tables(renamed):
    assert tables(renamed.json("generate", "--tables", "note,parcel")) == ["note", "parcel"]


def test_a_first_run_on_one_table_brings_those_that_it_refers_to(shop):
    report = shop.json("generate", "--fix-build", "--tables", "parcel")

    assert tables(report) == ["customer", "orders", "parcel"]
    assert report["tables"][2]["relations"] == [
        {"kind": "reference", "name": "order", "target": "orders"}
    ]


def test_pruning_an_entity_rewrites_those_that_named_it(shop):
    shop.run("generate", "--fix-build")
    shop.replace("dbjavagenix.toml", '"customer", ', "")

    report = shop.json("generate", "--tables", "note", "--prune")

    assert tables(report) == ["note", "orders"]
    assert not (shop.root / JAVA / "entity/Customer.java").exists()
    assert "private Customer " not in shop.read(ORDER)


def test_a_foreign_file_holds_back_the_tables_that_need_its_table(shop):
    shop.add_class("dto", "CustomerFilter", "public class")

    result = shop.run("generate", "--fix-build", expect=1)

    assert "Start the application" not in result.stderr
    assert [path.name for path in (shop.root / JAVA / "entity").iterdir()] == ["Note.java"]
    assert held(shop.json("generate", expect=1)) == {"customer", "orders", "parcel"}
    shop.run("generate", "--overwrite-foreign")
    assert "private Customer customer;" in shop.read(ORDER)


def test_a_class_does_not_move_while_an_entity_that_names_it_has_a_conflict(renamed):
    renamed.replace(ORDER, "private Customer customer;", "private Object customer;")

    report = renamed.json("generate", expect=1)

    assert "customer" in held(report)
    assert (renamed.root / JAVA / "entity/Customer.java").exists()


def test_a_conflict_beside_an_unchanged_entity_holds_no_other_table(renamed):
    renamed.run("generate")
    renamed.replace(f"{JAVA}/controller/ClientController.java", "/api/customers", "/mine")
    renamed.write("dbjavagenix.toml", renamed.read("dbjavagenix.toml") + '\nroute = "clients"')
    renamed.sql("ALTER TABLE orders ADD COLUMN weight INTEGER")

    assert held(renamed.json("generate", expect=1)) == set()
    assert "weight" in renamed.read(ORDER)
