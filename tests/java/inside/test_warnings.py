"""Where the code could not be right in its project, the run warns or stops. Nothing is built."""

import pytest

from tests.java import project
from tests.java.cells import FLAVORS, JPA, MYBATIS, PLUS
from tests.java.inside.hosted import HostedApp, script, warnings_in, warns
from tests.java.inside.hosts import Host
from tests.java.inside.setups import create_two_databases, datasource
from tests.shop import run


@pytest.fixture
def new_app(tmp_path, make_database):
    return lambda flavor: HostedApp(Host("", flavor, "postgresql"), tmp_path / "a", make_database)


def test_jpa_beside_the_tenant_plugin_asks_it_for_the_tenant(new_app):
    app = new_app(JPA)
    app.create(script("postgresql", "tenants"), PLUS)
    app.add_classes("TenantPlugin")
    app.generate("--all", "--flavor", JPA, "--fix-build")
    assert "{alias}.tenant_id = :tenantId" in app.source("DealLine")
    assert "tenants.getTenantId()" in app.source("CurrentCaller")


def test_mybatis_beside_hibernates_tenants_asks_it_for_the_tenant(new_app):
    app = new_app(MYBATIS)
    app.create(script("postgresql", "tenants", "accounts"), JPA)
    app.add_classes("Account", "TenantResolver")
    app.generate("--all", "--flavor", MYBATIS, "--fix-build")
    assert "tenant_id = #{tenantId}" in app.file("DealLineDao.xml").read_text("utf-8")
    assert "getTenantIdentifier()" in app.source("CurrentCaller")


def test_a_second_datasource_without_dynamic_datasource_is_asked_about(new_app):
    app = new_app(MYBATIS)
    create_two_databases(app)
    app.set_properties(datasource("spring.datasource.reports", app.second))
    app.generate()
    assert not warns(app.report, "reports")
    flags = "--all", "--profile", "default/reports"
    asked = project.cli("generate", "--project", app.root, *flags, expect=1)
    assert "VisitController.java  (held back by datasource:reports)" in asked
    app.generate(*flags, "--decline", "datasource")
    assert warns(app.report, "reports", "datasource"), warnings_in(app.report)
    assert not warns(app.report, "dropped|no longer|prune")


@pytest.mark.parametrize("flavor", FLAVORS)
def test_a_superclass_that_does_not_exist_stops_the_run(new_app, flavor):
    app = new_app(flavor)
    app.create(script("postgresql", "tasks"))
    project.configure(app.root, '[options]\nsuperclass = "com.acme.app.common.Missing"')
    said = run("generate", "--all", "--project", app.root, "--url", app.database.url, expect=1)
    assert "com.acme.app.common.Missing" in said.output
    assert [path.name for path in app.root.rglob("*.java")] == ["Application.java"]


@pytest.mark.parametrize("sign", ["settings", "entities"])
def test_jpa_that_an_unknown_library_brings_is_recognised(new_app, sign):
    app = new_app(JPA)
    app.create(script("postgresql", "tasks", "accounts"))
    app.edit("pom.xml", "spring-boot-starter-data-jpa", "spring-boot-starter-jdbc")
    app.edit("dbjavagenix.toml", 'flavor = "jpa"', "")
    app.depend_on("com.acme:acme-data-starter:1.0")
    if sign == "settings":
        app.set_properties("spring.jpa.open-in-view=false\n")
    else:
        app.add_classes("Account")
    app.generate("--tables", "task")
    assert "JpaRepository" in app.source("TaskRepository")
