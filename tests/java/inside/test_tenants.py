"""Tenant 1 calls, and row 2 is another's. MyBatis-Plus's plugin or Hibernate keeps them apart."""

import re

import pytest

from tests.java.cells import JPA, MIXED, MYBATIS
from tests.java.contract.probe import expect_problem
from tests.java.inside.hosted import warnings_in, warns
from tests.java.inside.hosts import on_hosts

tenants = on_hosts("plugins", "hibernate")
both_keys = pytest.mark.parametrize(("table", "theirs"), [("deal", "2"), ("deal_line", "2/1")])


@tenants
@both_keys
def test_another_tenants_row_cannot_be_read_or_changed(app, table, theirs):
    route = app.route(table)
    listed = app.http.get(route)
    titles = [row["title"] for row in listed["content"]]
    assert "ours" in titles
    assert "theirs" not in titles
    assert listed["total_elements"] == len(titles)
    assert app.http.get(route, title=["theirs", "nobody's"])["total_elements"] == 0
    assert app.http.get(route, title_contains=["heir", "zzz"])["content"] == []

    expect_problem(app.http.call("GET", f"{route}/{theirs}"), 404)
    expect_problem(app.http.call("PUT", f"{route}/{theirs}", {"title": "taken"}), 404)
    expect_problem(app.http.call("DELETE", f"{route}/{theirs}"), 404)
    assert app.sql(f"SELECT title FROM {table} WHERE tenant_id = 2") == [("theirs",)]


@tenants
@pytest.mark.parametrize("table", ["deal", "deal_line"])
@pytest.mark.parametrize("forged", [{}, {"tenant_id": 2}], ids=["bare", "forged"])
def test_a_row_is_stored_for_the_caller_and_stays_theirs(app, table, forged):
    key = {"deal_no": 9, "line_no": 9} if table == "deal_line" else {}
    body = key | {"title": "new"}
    if forged:
        expect_problem(app.http.call("POST", app.route(table), body | forged), 400, "tenant_id")
    expect_problem(app.http.call("POST", app.route(table), body | {"tenantId": 2}), 400, "tenantId")
    path = app.http.call("POST", app.route(table), body).expect(201).headers["Location"]
    assert app.sql(f"SELECT tenant_id FROM {table} WHERE title = 'new'") == [(1,)]

    app.http.put(path, {"title": "moved"} | forged)
    assert app.sql(f"SELECT tenant_id FROM {table} WHERE title = 'moved'") == [(1,)]
    app.http.delete(path)
    assert app.sql(f"SELECT 1 FROM {table} WHERE title = 'moved'") == []


@tenants
def test_a_post_never_takes_over_another_tenants_key(app):
    body = {"deal_no": 2, "line_no": 1, "title": "taken"}
    expect_problem(app.http.call("POST", app.route("deal_line"), body), 409)
    assert app.sql("SELECT tenant_id, title FROM deal_line WHERE deal_no = 2") == [(2, "theirs")]


@tenants
def test_the_tenant_is_in_no_filter(app):
    for name in ("DealFilter", "DealLineFilter"):
        assert "tenantId" not in app.source(name)
    for name in ("tenant_id", "tenantId"):
        expect_problem(app.http.call("GET", app.route("deal"), query={name: 2}), 400, "not known")


@on_hosts("plugins", flavors=(MYBATIS, MIXED))
def test_no_insert_or_update_in_xml_sets_the_tenant(app):
    for name in ("DealDao.xml", "DealLineDao.xml"):
        xml = app.file(name).read_text("utf-8")
        statements = re.findall(r"(?s)<(?:insert|update) .*?</(?:insert|update)>", xml)
        assert statements
        assert [each for each in statements if "tenant_id" in each] == []


@on_hosts("plugins")
def test_a_table_whose_name_needs_quotes_is_separated_too(app):
    order = '"order"' if app.host.engine == "postgresql" else "`order`"
    app.database.execute(f"INSERT INTO {order} (id, tenant_id) VALUES (71, 1), (72, 2)")
    app.http.get(f"{app.route('order')}/71")
    expect_problem(app.http.call("GET", f"{app.route('order')}/72"), 404)


@on_hosts("plugins", flavors=(MIXED,))
def test_a_tenants_table_has_no_upsert(app):
    assert "upsert" not in app.source("DealDao")
    assert "upsert" in app.source("TaskDao")


@on_hosts("hibernate", flavors=(JPA,))
def test_hibernates_own_tenancy_needs_no_warning(app):
    assert not warns(app.report, r"tenan\w+"), warnings_in(app.report)
