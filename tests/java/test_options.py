"""What each option and override in schemas/conventions.toml and variants.toml does."""

from decimal import Decimal

from tests.java.cells import JPA, MIXED, on_cells
from tests.java.contract.probe import expect_problem

conventions = on_cells("conventions")
variants = on_cells("variants")


@conventions
def test_names_follow_the_patterns_prefixes_and_groups(app):
    paths = {each["path"].partition("com/acme/app/")[2] for each in app.generated["files"]}

    assert {"domain/ItemEntity.java", "dao/ItemStore.java", "dto/ItemForm.java"} <= paths
    assert {"web/rest/ItemResource.java", "system/domain/SysUserEntity.java"} <= paths
    assert app.route("t_item") == "/v2/items"
    assert "@author Ada" in app.source("ItemEntity")


@conventions
def test_lombok_and_mapstruct_are_used_when_turned_on(app):
    switches = app.cell.row.switches
    assert ("import lombok." in app.source("ItemEntity")) == ("lombok" in switches)
    made = list((app.root / "target").rglob("ItemConverterImpl.class"))
    assert bool(made) == ("mapstruct" in switches)


@conventions
def test_a_one_letter_word_keeps_one_json_key(app):
    plot = {"id": 1, "xAxis": 5, "eMail": "a@b"}
    assert app.http.post(app.route("plot"), plot) == plot


@conventions
def test_ids_go_out_as_strings_and_come_in_either_way(app):
    route, big = app.route("post"), 9007199254740993
    assert app.http.post(route, {"id": big}) == {"id": str(big), "parentId": None, "parent": None}
    for number, parent in ((1, big), (2, str(big))):
        made = app.http.post(route, {"id": str(number), "parentId": parent})
        reference = {"id": str(big), "label": str(big)}
        assert made == {"id": str(number), "parentId": str(big), "parent": reference}
    assert app.http.post(app.route("t_item"), {"weight": big})["weight"] == big


@conventions
def test_a_soft_deleted_row_stays_but_is_gone_from_every_route(app):
    users = app.route("sys_user")
    expect_problem(app.http.call("POST", users, {"login": "gone", "deleted": 1}), 400, "deleted")
    made = app.http.post(users, {"login": "gone"})
    kept = app.http.post(users, {"login": "gone"})
    path = f"{users}/{made['id']}"

    app.http.delete(path)

    assert app.sql("SELECT deleted FROM sys_user WHERE login = 'gone' ORDER BY id") == [(1,), (0,)]
    expect_problem(app.http.call("GET", path), 404)
    expect_problem(app.http.call("DELETE", path), 404)
    expect_problem(app.http.call("PUT", path, {"login": "back", "version": made["version"]}), 404)
    found = app.http.get(users, login="gone")
    assert (found["content"], found["totalElements"]) == ([kept], 1)


@conventions
def test_a_stale_version_gets_409(app):
    made = app.http.post(app.route("sys_user"), {"login": "first"})
    path = f"{app.route('sys_user')}/{made['id']}"

    changed = app.http.put(path, {"login": "second", "version": made["version"]})
    stale = app.http.call("PUT", path, {"login": "third", "version": made["version"]})

    assert (made["version"], changed["version"]) == (0, 1)
    expect_problem(stale, 409)
    assert app.sql(f"SELECT login, version FROM sys_user WHERE id = {made['id']}") == [
        ("second", 1)
    ]


@conventions
def test_soft_delete_and_version_hold_for_a_composite_key(app):
    route = app.route("sys_user_role")
    for role in (1, 2):
        app.http.post(route, {"userId": 7, "roleNo": role})

    app.http.put(f"{route}/7/2", {"note": "n", "version": 0})
    expect_problem(app.http.call("PUT", f"{route}/7/2", {"note": "m", "version": 0}), 409)
    app.http.delete(f"{route}/7/1")

    stored = app.sql("SELECT deleted, note FROM sys_user_role WHERE user_id = 7 ORDER BY role_no")
    assert stored == [(1, None), (0, "n")]
    expect_problem(app.http.call("POST", route, {"userId": 7, "roleNo": 1}), 409)


@conventions
def test_the_superclass_brings_its_columns(app):
    assert "extends Audited" in app.source("ItemEntity")
    assert "String createdBy" not in app.source("ItemEntity")
    assert "Audited" not in app.source("PlotEntity")


@conventions
def test_controllers_carry_the_annotations(app):
    for origin, status in (("https://shop.example", 200), ("https://other.example", 403)):
        app.http.call("GET", app.route("plot"), headers={"Origin": origin}).expect(status)


@conventions
def test_overrides_rename_retype_hide_and_protect_columns(app):
    assert app.entry("gadget")["class"].endswith("WidgetEntity")
    assert app.java("gadget")["ratio"] == "Double"
    sent = {"id": 1, "title": "t", "token": "open", "ratio": Decimal("1.5")}
    unwanted = {"origin": "forged"}
    omitted = app.http.call("POST", "/v2/things", sent | {"legacyCode": "forged"})
    expect_problem(omitted, 400, "legacyCode")

    expect_problem(app.http.call("POST", "/v2/things", sent | unwanted), 400, "origin")
    made = app.http.post("/v2/things", sent | {"pin": "1234"})
    changed = app.http.put("/v2/things/1", sent | unwanted)

    assert made == changed == sent | {"origin": "factory"}
    assert app.sql("SELECT nm, legacy_code, origin, pin FROM gadget") == [
        ("t", "old", "factory", "1234")
    ]


@conventions
def test_a_switch_overridden_to_an_integer_keeps_2(app):
    assert app.http.post(app.route("lamp"), {"id": 1, "mode": 2}) == {"id": 1, "mode": 2}
    assert app.sql("SELECT mode FROM lamp") == [(2,)]


@conventions
def test_a_named_key_gives_a_keyless_table_every_route(app):
    route = app.route("reading")
    for hour in (10, 11):
        app.http.post(route, {"station": 1, "taken": f"2024-01-01T{hour}:00:00", "degrees": hour})

    assert app.http.put(f"{route}/1/2024-01-01T11:00:00", {"degrees": 5})["degrees"] == 5
    app.http.delete(f"{route}/1/2024-01-01T10:00:00")

    assert app.sql("SELECT degrees FROM reading") == [(5,)]


@conventions
def test_no_controller_for_a_secret_key_or_where_the_layer_is_off(app):
    assert (app.route("session_key"), app.route("draft")) == (None, None)
    assert "interface DraftService" in app.source("DraftService")
    app.http.call("GET", "/v2/session-keys").expect(404)


@conventions
def test_to_string_prints_no_secret(app):
    printed = app.http.call("POST", "/own/print", {"login": "ada", "password": "hunter2"})
    printed = printed.expect(200).json
    assert "ada" in printed["form"]
    assert "hunter2" not in str(printed)


@conventions
def test_the_error_handler_leaves_other_controllers_alone(app):
    answer = app.http.call("GET", "/own/conflict").expect(500)
    assert answer.headers.get_content_type() == "application/json"


@on_cells("conventions", flavor=JPA)
def test_a_relation_is_loaded_only_when_used(app):
    app.http.post(app.route("post"), {"id": 70})
    app.http.post(app.route("post"), {"id": 71, "parentId": 70})
    assert app.http.get("/own/parent-of-71") == {"loadedAtOnce": False, "id": 70}


@on_cells("conventions", flavor=MIXED)
def test_batch_insert_and_upsert(app):
    app.http.call("POST", "/own/batch").expect(200)
    stored = app.sql("SELECT id, e_mail FROM plot WHERE id IN (51, 52, 53) ORDER BY id")
    assert stored == [(51, "plot1"), (52, "plot20"), (53, "plot30")]


@variants
def test_a_timestamp_marks_a_deleted_row(app):
    made = app.http.post("/memos", {"title": "gone"})
    app.http.delete(f"/memos/{made['id']}")

    app.http.call("GET", f"/memos/{made['id']}").expect(404)
    assert app.http.get("/memos", title="gone")["content"] == []
    assert app.sql("SELECT title FROM memo WHERE deleted_at IS NOT NULL") == [("gone",)]


@variants
def test_a_version_without_a_default_starts_at_0(app):
    made = app.http.post("/memos", {"title": "a"})
    path = f"/memos/{made['id']}"

    assert app.http.put(path, {"title": "b", "revision": 0})["revision"] == 1
    assert app.http.call("PUT", path, {"title": "c", "revision": 0}).status >= 400
    assert app.http.get(path)["title"] == "b"


@variants
def test_without_the_error_handler_errors_are_the_applications_own(app):
    sources = (app.root / "src/main/java").rglob("*.java")
    assert [path.name for path in sources if "ControllerAdvice" in path.read_text("utf-8")] == []
    app.http.call("POST", "/memos", {}).expect(400)
    app.http.call("GET", "/memos/999").expect(404)
    app.http.call("GET", "/memos", query={"sort": "nonesuch"}).expect(400)
