"""The project's own settings and classes hold for generated code, with no suggestion accepted."""

import pytest

from tests.java.cells import MIXED, MYBATIS, PLUS
from tests.java.contract.probe import expect_problem
from tests.java.inside.hosted import warnings_in, warns
from tests.java.inside.hosts import on_hosts

plus = on_hosts("plugins", flavors=(PLUS, MIXED))
jackson = on_hosts("plugins", "hibernate")


@plus
def test_assign_id_makes_the_key(app):
    route = app.route("flake")
    made = [int(app.http.post(route, {"label": label})["id"]) for label in "ab"]
    assert app.sql("SELECT id FROM flake ORDER BY label") == [(key,) for key in made]
    assert min(made) > 2**40
    assert app.http.get(f"{route}/{made[0]}")["label"] == "a"


@plus
def test_assign_id_leaves_an_identity_to_the_database(app):
    assert app.http.post(app.route("slip"), {})["id"] < 1000


@plus
def test_the_logic_delete_field_is_the_servers(app):
    route = app.route("notice")
    expect_problem(app.http.call("POST", route, {"deleted": 1}), 400, "deleted")
    key = app.http.post(route, {"title_text": "gone"})["id"]
    app.http.put(f"{route}/{key}", {"title_text": "gone", "deleted": 1})
    assert app.sql(f"SELECT deleted FROM notice WHERE id = {key}") == [(0,)]

    app.http.delete(f"{route}/{key}")

    assert app.sql(f"SELECT deleted FROM notice WHERE id = {key}") == [(1,)]
    expect_problem(app.http.call("GET", f"{route}/{key}"), 404)
    expect_problem(app.http.call("PUT", f"{route}/{key}", {"title_text": "back"}), 404)
    assert app.http.get(route, id=key)["total_elements"] == 0


@on_hosts("plugins", flavors=(MYBATIS,))
def test_plain_mybatis_never_removes_a_row_of_a_soft_delete_project_in_silence(app):
    key = app.http.post(app.route("notice"), {"title_text": "gone"})["id"]
    app.http.delete(f"{app.route('notice')}/{key}")
    marked = app.sql(f"SELECT deleted FROM notice WHERE id = {key}") == [(1,)]
    assert marked or warns(app.report, r"delet\w+"), warnings_in(app.report)


@on_hosts("plugins")
def test_empty_text_is_stored_under_not_empty(app):
    route, empty = app.route("slip"), {"note": "", "code": ""}
    key = app.http.post(route, empty)["id"]
    stored = f"SELECT note, code FROM slip WHERE id = {key}"
    assert app.sql(stored) == [("", "")]
    for body in ({"note": "n", "code": "c"}, empty, {"note": None, "code": "c"}):
        app.http.put(f"{route}/{key}", body)
        assert app.sql(stored) == [tuple(body.values())]


@on_hosts("plugins")
def test_the_table_prefix_is_neither_doubled_nor_forced(app):
    app.http.post(app.route("t_coupon"), {"label": "c"})
    assert app.sql("SELECT label FROM t_coupon") == [("c",)]
    assert app.http.post(app.route("species"), {"id": 1}) == {"id": 1}
    assert "t_invoice" in [each["name"] for each in app.report["skipped"]]


@jackson
def test_snake_case_names_bodies_filters_and_sort(app):
    route = app.route("notice")
    made = [app.http.post(route, {"title_text": title}) for title in ("s-a", "s-c", "s-b")]
    assert "titleText" not in made[0]

    def titles(**query):
        return [row["title_text"] for row in app.http.get(route, **query)["content"]]

    assert titles(title_text="s-a") == titles(titleText="s-a") == ["s-a"]
    assert titles(title_text=["s-a", "s-b"]) == ["s-a", "s-b"]
    assert titles(title_text_contains="-c") == titles(titleTextContains="-c") == ["s-c"]
    assert titles(title_text_contains="s-", sort="title_text,desc") == ["s-c", "s-b", "s-a"]


@jackson
def test_snake_case_names_errors(app):
    for body in ({}, {"title_text": "x" * 21}, {"title_text": ["x"]}):
        answer = app.http.call("POST", app.route("notice"), body)
        expect_problem(answer, 400)
        assert list(answer.json["errors"]) == ["title_text"]
    answer = app.http.call("GET", app.route("item_line"), query={"line_no": "x"})
    expect_problem(answer, 400)
    assert list(answer.json["errors"]) == ["line_no"]


@jackson
@pytest.mark.parametrize("column", ["due_at", "seen_at"], ids=["Timestamp", "Date"])
def test_the_date_format_and_zone_hold_in_filters(app, column):
    route, before, moment, after = app.route("task"), *(f"2024-03-01 09:30:0{s}" for s in "012")
    made = app.http.post(route, {"body": column, column: moment})
    assert made[column] == moment

    def found(**query):
        query = {f"{column}{end}": value for end, value in query.items()}
        return app.http.get(route, id=made["id"], **query)["total_elements"]

    assert found(**{"": moment}) == found(_from=moment, _to=moment) == 1
    assert found(**{"": after}) == found(_from=after) == found(_to=before) == 0
    expect_problem(app.http.call("GET", route, query={column: "soon"}), 400, column)


@on_hosts("plain")
def test_the_superclass_decides_the_type(app):
    assert "extends BaseEntity" in app.source("Task")
    route = app.route("task")
    made = app.http.post(route, {"dueAt": "2024-03-01T09:30:00Z"})
    app.http.post(route, {"dueAt": "2024-03-01T09:30:01Z"})

    assert made["dueAt"].startswith("2024-03-01T09:30:00")
    assert app.http.put(f"{route}/{made['id']}", made) == made
    assert app.http.get(route, dueAt=made["dueAt"])["content"] == [made]
    assert app.http.get(route, dueAtTo=made["dueAt"])["content"] == [made]


@on_hosts("hibernate")
def test_jpa_without_its_starter_is_generated_as_jpa(app):
    assert 'flavor = "jpa"' in (app.root / "dbjavagenix.toml").read_text("utf-8")
    assert "JpaRepository" in app.source("SpeciesRepository")
    assert app.http.post(app.route("species"), {"id": 1}) == {"id": 1}


@on_hosts("hibernate")
def test_tables_that_are_mapped_by_hand_get_no_route(app):
    skipped = {each["name"].removeprefix("public.") for each in app.report["skipped"]}
    assert skipped == {"account", "account_friend"}
    for route in ("/api/accounts", "/api/account-friends"):
        app.http.call("GET", route).expect(404)
