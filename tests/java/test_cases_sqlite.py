"""What tests/cases/sqlite.sql calls right, beyond the common contract."""

from decimal import Decimal

from tests.java.cells import on_cells
from tests.java.contract.probe import expect_problem
from tests.java.project import PACKAGE

pytestmark = on_cells("cases", on="sqlite")


def test_declared_types_count_and_other_clients_can_read_the_values(app):
    types = ["Long", "UUID", "LocalDate", "LocalDateTime", "Boolean", "BigDecimal", "String"]
    assert list(app.java("visit").values()) == types
    visit = {
        "ref": "abcdef00-0000-4000-8000-0000000000aa",
        "day": "2024-02-29",
        "seen": "2024-02-29T23:30:05",
        "paid": True,
        "fee": Decimal("12.5"),
        "untyped": "anything",
    }
    made = app.http.post(app.route("visit"), visit)

    assert made == visit | {"id": made["id"]}
    assert app.sql(f"SELECT * FROM visit WHERE id = {made['id']}") == [
        (made["id"], visit["ref"], "2024-02-29", "2024-02-29 23:30:05", 1, 12.5, "anything")
    ]


def test_times_that_other_clients_wrote_are_read_and_found(app):
    for number, text in enumerate(("2020-05-06 07:08:00", "2020-05-06T07:08:00"), 9001):
        app.sql(f"INSERT INTO visit (id, seen) VALUES ({number}, '{text}')")
        assert app.http.get(f"{app.route('visit')}/{number}")["seen"] == "2020-05-06T07:08:00"
    assert app.http.get(app.route("visit"), seen="2020-05-06T07:08:00")["totalElements"] == 2
    app.sql("DELETE FROM visit WHERE id IN (9001, 9002)")


def test_tables_named_after_java_types_work(app):
    for table in ("list", "object", "string", "service"):
        assert app.http.post(app.route(table), {"name": table})["name"] == table


def test_odd_names_stay_text_and_inside_the_package(app):
    assert list(app.java("odd[/b]name")) == ["id", 'say "hi"']
    folder = PACKAGE.replace(".", "/")
    allowed = (f"src/main/java/{folder}/", f"src/main/resources/{folder}/")
    paths = [each["path"] for each in app.generated["files"] if each["table"]]
    assert [path for path in paths if ".." in path or not path.startswith(allowed)] == []
    assert [path.name for path in app.root.parent.iterdir()] == [app.root.name]
    assert app.http.post(app.route("../../escape"), {}).keys() == {"id"}


def test_a_natural_key_is_inserted_once(app):
    route, chile = app.route("country"), {"code": "CL", "name": "Chile"}
    assert app.http.post(route, chile) == chile
    expect_problem(app.http.call("POST", route, chile | {"name": "Other"}), 409)
    assert app.sql("SELECT name FROM country WHERE code = 'CL'") == [("Chile",)]


def test_a_broken_view_is_warned_of(app):
    assert any("broken" in str(warning) for warning in app.generated["warnings"])
    assert "broken" not in [each["name"] for each in app.generated["tables"]]
