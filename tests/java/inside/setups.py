"""Each kind of project, from an empty folder to generated code. Each takes a HostedApp."""

from tests.databases import PASSWORD, USER, dialect
from tests.java.cells import JPA, MYBATIS, PLUS
from tests.java.inside.hosted import read, script, writes
from tests.java.project import configure

LABELS = [f"label_{number}" for number in range(3000)]

_JACKSON = """\
spring.jackson.property-naming-strategy=SNAKE_CASE
spring.jackson.date-format=yyyy-MM-dd HH:mm:ss
spring.jackson.time-zone=GMT+8
"""
_PLUS_SETTINGS = """\
mybatis-plus.global-config.db-config.id-type=assign_id
mybatis-plus.global-config.db-config.logic-delete-field=deleted
mybatis-plus.global-config.db-config.insert-strategy=not_empty
mybatis-plus.global-config.db-config.update-strategy=not_empty
mybatis-plus.global-config.db-config.table-prefix=t_
"""
_RECIPE = """\
[options]
version_column = "version"
superclass = "com.acme.app.common.BaseEntity"
superclass_columns = ["due_at"]

[table.task.columns]
seen_at = { type = "Date" }
"""
_FILLED_BASE = """\
[options]
superclass_columns = ["due_at", "create_by", "create_time", "update_by", "update_time"]
"""
_FILLED_MEMO = """\
[table.memo.columns]
create_by = { set_by = "framework" }
create_time = { set_by = "framework" }
update_by = { set_by = "framework", set_on = "update" }
update_time = { set_by = "framework", set_on = "update" }
"""


def plugins(app):
    """MyBatis-Plus with a tenant plugin, fills, global settings and Jackson's."""
    engine = app.host.engine
    app.create(_mysql_cases(engine) + script(engine, "items", "tasks", "tenants", "plus"), PLUS)
    _use_plugins(app)
    app.set_properties(_JACKSON + _PLUS_SETTINGS)
    app.add_classes("Caller", "TenantPlugin", "Fills", "BaseEntity", "Invoice", fills=True)
    configure(app.root, _RECIPE)
    configure(app.root, _FILLED_BASE)
    if app.host.flavor != MYBATIS:
        configure(app.root, _FILLED_MEMO)
    app.generate("--all", "--flavor", app.host.flavor)


def hibernate(app):
    """JPA without its starter, with tenants, auditing, entities and Jackson's settings."""
    engine = app.host.engine
    app.create(_mysql_cases(engine) + script(engine, "items", "tasks", "tenants", "accounts"))
    app.edit("pom.xml", "spring-boot-starter-data-jpa", "spring-boot-starter-jdbc")
    app.edit("dbjavagenix.toml", 'flavor = "jpa"', "")
    app.depend_on(
        "org.springframework.data:spring-data-jpa",
        "org.hibernate.orm:hibernate-core",
        "org.springframework:spring-aspects",
    )
    app.set_properties(_JACKSON + "spring.jpa.open-in-view=false\n")
    app.add_classes("Caller", "Account", "TenantResolver", "Auditing", "BaseEntity")
    configure(app.root, _RECIPE)
    configure(app.root, _FILLED_MEMO)
    app.generate("--all")


def related(app):
    """Tenants in every table, Jackson's settings, and the suggestions accepted."""
    sql = script(app.host.engine, "tenant_relations")
    if app.host.flavor == JPA:
        app.create(sql + script(app.host.engine, "accounts"))
        app.add_classes("Account", "TenantResolver")
    else:
        app.create(sql, PLUS)
        _use_plugins(app)
        app.add_classes("TenantPlugin", everywhere=True)
    app.set_properties(_JACKSON)
    app.generate("--tables", "deal_line", "--flavor", app.host.flavor)  # It keeps its endpoints.
    app.generate("--all", "--suggested", "--flavor", app.host.flavor)


def _use_plugins(app):
    app.edit("pom.xml", r"(mybatis-plus-[\w-]+</artifactId>\s*<version>)[\d.]+", r"\g<1>3.5.16")
    app.depend_on("com.baomidou:mybatis-plus-jsqlparser:3.5.16")


def plain(app):
    """A new project, whose recipe says which columns the server owns."""
    engine = app.host.engine
    labels = ", ".join(f"'{label}'" for label in LABELS)
    if engine == "postgresql":
        sql = f"""
            CREATE TYPE hue AS ENUM ({labels}); CREATE TABLE paint (id int PRIMARY KEY, hue hue);
            CREATE TABLE voucher (id text PRIMARY KEY, label text);
            CREATE FUNCTION voucher_id() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                NEW.id := 'V-' || (SELECT count(*) + 1 FROM voucher); RETURN NEW; END $$;
            CREATE TRIGGER made BEFORE INSERT ON voucher FOR EACH ROW EXECUTE FUNCTION voucher_id();
        """
        recipe = '[columns]\n"parcel.id".set_by = "database"\n"voucher.id".set_by = "database"'
        app.settings.append("spring.datasource.username=clerk")
    else:
        sql = f"CREATE TABLE paint (id INT PRIMARY KEY, hue ENUM ({labels}));"
        recipe = '[table.device.columns]\nid = { type = "UUID" }'
    parts = ("items", "tasks", "owned", "tickets", f"refusals.{dialect(engine)}")
    app.create(sql + writes(engine) + script(engine, *parts))
    app.depend_on("com.h2database:h2")
    app.add_classes("Caller", "BaseEntity")
    ticket = '[table.ticket.columns]\nid = { set_by = "database" }'
    for toml in (_RECIPE, read("owned.toml"), recipe, ticket):
        configure(app.root, toml)
    declined = (f"--decline={each}" for each in ("tenant", "server-column", "server-key"))
    app.generate("--all", "--fix-build", *declined)


def audited(app):
    """A project with a MetaObjectHandler or Spring Data auditing, and the suggestions accepted."""
    _suggested(app, "Auditing" if app.host.flavor == JPA else "Fills")


def unaudited(app):
    """A new project, with the suggestions accepted."""
    _suggested(app)


def datasources(app):
    """dynamic-datasource with two databases, of which the first is generated."""
    create_two_databases(app)
    app.depend_on("com.baomidou:dynamic-datasource-spring-boot3-starter:4.3.1")
    (app.root / "src/main/resources/application.yml").unlink()
    app.set_properties(
        datasource("spring.datasource.dynamic.datasource.master", app.database)
        + datasource("spring.datasource.dynamic.datasource.reports", app.second)
    )
    app.generate()
    app.generate("--all", "--profile", "default/reports")


def create_two_databases(app):
    table = "CREATE TABLE {0} (id INT PRIMARY KEY, label VARCHAR(20));"
    table += "INSERT INTO {0} VALUES (1, '{1}');"
    app.create(table.format("book", "first"))
    app.second = app.make_database(app.host.engine, table.format("visit", "second"))


def datasource(prefix, database):
    url = f"jdbc:{dialect(database.engine)}://{database.host}:{database.port}/{database.name}"
    return f"{prefix}.url={url}\n{prefix}.username={USER}\n{prefix}.password={PASSWORD}\n"


def _mysql_cases(engine):
    return script(engine, "twins.postgresql") if engine == "postgresql" else writes(engine)


def _suggested(app, *classes):
    engine = app.host.engine
    sql, tables = _mysql_cases(engine) + script(engine, "marks"), "memo,brand,worker,stock"
    if engine != "mysql":
        sql, tables = sql + script(engine, "tickets"), f"{tables},ticket"
    if engine == "postgresql":
        sql, tables = sql + writes(engine), f"{tables},parcel"
    app.create(sql)
    app.add_classes("Caller", *classes)
    app.generate("--tables", tables, "--suggested", "--fix-build")
