"""MyBatis-Plus's settings, tenants, auditing, soft deletes and guards, as a project shows them."""

import pytest

from dbjavagenix_tui.project.frameworks import Auditing, PlusSettings, Tenancy, TenancyKind
from tests.project.samples import RESOURCES, java, project_with

YML = f"{RESOURCES}/application.yml"
THING = "src/main/java/com/acme/Thing.java"
NAMES = java(
    "com.acme.base.Names",
    """
    public interface Names {
        String ORG = "org" + "_id";
        class Audit { public static final String CREATOR = "creator"; }
    }
    """,
)


def with_thing(root, source, more=None, **choices):
    return project_with(root, java("com.acme.Thing", source) | NAMES | (more or {}), **choices)


def test_plus_settings_come_from_the_active_profile_in_any_spelling(tmp_path):
    live = f"{RESOURCES}/application-live.properties"
    files = {
        YML: """
            spring.profiles.active: live
            mybatis-plus:
              globalConfig:
                dbConfig:
                  idType: auto
                  logic_delete_field: gone
                  logic-delete-value: now()
                  insertStrategy: notEmpty
                  update-strategy: always
                  select-strategy: not-null
                  table-prefix: t_
                  column-format: "`%s`"
        """,
        live: "mybatis-plus.global-config.db-config.id-type=assign_id",
        f"{RESOURCES}/application-off.yml": "mybatis-plus.global-config.db-config.schema: other",
    }
    assert project_with(tmp_path, files).plus == PlusSettings(
        "ASSIGN_ID", "gone", "now()", "0", "NOT_EMPTY", "ALWAYS", "t_", live
    )


EVERYTHING = """
    @EnableJpaAuditing @RestController class Thing implements MetaObjectHandler, TenantLineHandler {
        @PreAuthorize(ALL) void a() {}
        @TableLogic int gone;
        AuditorAware<Long> b() { new TenantLineInnerInterceptor(this); }
    }
"""
ON_ONE_LINE = " ".join(EVERYTHING.split())


def facts(project):
    return (
        project.tenancy,
        project.auditing.fill_handler,
        project.auditing.jpa,
        project.auditing.auditor_type,
        project.persistence.soft_deletes,
        project.guards,
    )


@pytest.mark.parametrize(
    "source",
    [
        f"/* {EVERYTHING} */ @RestController class Thing {{}}",
        f"// {ON_ONE_LINE}\n@RestController class Thing {{}}",
        f'@RestController class Thing {{ String a = """\n{EVERYTHING}"""; }}',
        f"""@RestController class Thing {{ Object q = '"', a = "{ON_ONE_LINE}"; }}""",
    ],
    ids=["block comment", "line comment", "text block", "string"],
)
def test_comments_and_strings_are_not_code(tmp_path, source):
    assert not any(facts(with_thing(tmp_path, source)))


def test_generated_files_do_not_count(tmp_path):
    assert all(facts(with_thing(tmp_path, EVERYTHING)))
    assert not any(facts(with_thing(tmp_path, EVERYTHING, skip=[THING])))


def handler(body, fields=""):
    method = f"public String getTenantIdColumn() {{ {body} }}"
    return f"class Thing implements TenantLineHandler {{ {fields} {method} }}"


@pytest.mark.parametrize(
    ("source", "column"),
    [
        ("class Thing { Object a = new TenantLineInnerInterceptor(() -> ONE); }", "tenant_id"),
        ("class Thing extends a.b.TenantLineInnerInterceptor {}", "tenant_id"),
        ("class Thing implements TenantLineHandler {}", "tenant_id"),
        (handler('return "`shop_id`";'), "shop_id"),
        (handler("return COLUMN;", 'static final String COLUMN = "shop_id";'), "shop_id"),
        ("import com.acme.base.*;" + handler("return Names.ORG;"), "org_id"),
        ("import static com.acme.base.Names.ORG;" + handler("return ORG;"), "org_id"),
        (handler("return column;", '@Value("${tenant.column:co}") String column;'), "co"),
        (handler("return TenantLineHandler.super.getTenantIdColumn();"), "tenant_id"),
        (handler("return column;", 'String column = "until_it_is_set";'), ""),
        (handler("return properties.getColumn();"), ""),
        (handler("return Library.COLUMN;"), ""),
        (handler("return A;", "static final String A = B, B = A;"), ""),
        (handler('if (old) return "a"; return "b";'), ""),
        (
            """class Thing { void a() { add(new TenantLineInnerInterceptor(new TenantLineHandler() {
                public String getTenantIdColumn() { return "company"; }
            })); } }""",
            "company",
        ),
        (
            """abstract class Base implements TenantLineHandler {}
            class Thing extends Base { String getTenantIdColumn() { return "company"; } }""",
            "company",
        ),
        (handler('return "a";') + "class Other implements TenantLineHandler {}", ""),
    ],
)
def test_the_tenant_plugins_column_is_read_or_left_unknown(tmp_path, source, column):
    assert with_thing(tmp_path, source).tenancy == Tenancy(TenancyKind.PLUGIN, column, THING)


def test_a_tenant_handler_in_kotlin_counts(tmp_path):
    path = "src/main/java/com/acme/Rows.kt"
    source = 'class Rows : TenantLineHandler { override fun getTenantIdColumn() = "a" }'
    assert project_with(tmp_path, {path: source}).tenancy == Tenancy(TenancyKind.PLUGIN, "", path)


@pytest.mark.parametrize(
    ("package", "member", "column"),
    [
        ("org.hibernate.annotations.TenantId", "@TenantId String shopId;", "shop_id"),
        ("org.hibernate.annotations.*", '@TenantId @Column(name = "co") Long a;', "co"),
        ("org.hibernate.annotations.*", "@TenantId Long getShopId() { return a; }", "shop_id"),
        ("com.acme.web.TenantId", "@TenantId String shopId;", None),
    ],
)
def test_hibernates_tenant_id_names_its_column(tmp_path, package, member, column):
    tenancy = with_thing(tmp_path, f"import {package}; class Thing {{ {member} }}").tenancy
    assert tenancy == (column and Tenancy(TenancyKind.HIBERNATE, column, THING))


def test_fills_are_followed_through_constants_and_helper_methods(tmp_path):
    source = """
        import com.acme.base.Names;
        class Thing implements MetaObjectHandler {
            public void insertFill(MetaObject row) {
                var now = new java.util.Date();
                strictInsertFill(row, "createTime", LocalDateTime.class, clock.read());
                this.strictInsertFill(row, "openedOn", LocalDate::now, LocalDate.class);
                put(Names.Audit.CREATOR, user(), row);
                put(Base.Fields.seenAt, now, row);
                // fillStrategy(row, "commentedOut", 1);
                updateFill(row);
            }
            public void updateFill(MetaObject row) {
                setFieldValByName("updateTime", Instant.now(), row);
                fillStrategy(row, "updater", Security.user());
                other.setName("not the entity");
            }
            private void put(String name, Object value, MetaObject row) {
                if (busy) put(name, value, row);
                row.setValue(name, value);
            }
            private long user() { return 1; }
            private void unused(MetaObject row) { row.setValue("never", 1); }
        }
    """
    assert with_thing(tmp_path, source).auditing == Auditing(
        THING,
        ("createTime", "openedOn", "creator", "seenAt", "updateTime", "updater"),
        ("updateTime", "updater"),
        {
            "createTime": "LocalDateTime",
            "openedOn": "LocalDate",
            "creator": "Long",
            "seenAt": "Date",
            "updateTime": "Instant",
        },
    )


def test_setters_fill_only_the_subclasses_of_the_class_that_is_cast_to(tmp_path):
    source = """
        import com.acme.base.Row;
        class Thing { @Bean Object fills() { return new MetaObjectHandler() {
            public void insertFill(MetaObject meta) {
                if (meta.getOriginalObject() instanceof Row row) {
                    row.setCreateBy("a").setCreateTime(new Timestamp(0));
                    ((Session) holder.get()).setBusy(true);
                } else {
                    strictInsertFill(meta, "createTime", Date.class, new Date());
                }
            }
            public void updateFill(MetaObject meta) {
                Object entity = meta.getOriginalObject();
                Row row = (Row) entity;
                touch(row);
            }
            private void touch(Row row) { row.setUpdateTime(System.currentTimeMillis()); }
        }; } }
    """
    assert with_thing(tmp_path, source).auditing == Auditing(
        THING,
        ("createBy", "createTime"),
        ("updateTime",),
        {"createBy": "String", "createTime": "Date", "updateTime": "Long"},
        base_only_fills=("createBy", "updateTime"),
    )


@pytest.mark.parametrize(
    ("rest", "auditor"),
    [
        ("implements AuditorAware<java.lang.String> {}", "String"),
        ("{ @Bean AuditorAware<Long> auditor() { return Optional::empty; } }", "Long"),
        ("{ ReactiveAuditorAware<Long> auditor() { return null; } }", ""),
    ],
)
def test_jpa_auditing_and_its_auditor_are_found(tmp_path, rest, auditor):
    found = with_thing(tmp_path, f"@EnableJpaAuditing class Thing {rest}").auditing
    assert found == Auditing(jpa=THING, auditor_type=auditor)


def in_xml(statement):
    return {f"{RESOURCES}/mapper/A.xml": f'<mapper namespace="a">{statement}</mapper>'}


@pytest.mark.parametrize(
    ("files", "counts"),
    [
        (java("a.A", "class A { @TableLogic int gone; }"), True),
        (java("a.A", "@org.hibernate.annotations.SoftDelete class A {}"), True),
        (java("a.A", '@SQLDelete(sql = "UPDATE a SET gone = 1") class A {}'), True),
        (java("a.A", '@SQLDelete(sql = "DELETE FROM a WHERE id = ?") class A {}'), False),
        ({YML: "mybatis-plus.global-config.db-config.logic-delete-field: gone"}, True),
        ({YML: "mybatis-plus.global-config.db-config.logic-delete-value: 2"}, False),
        (in_xml('<delete id="drop">\n  UPDATE a SET gone = 1</delete>'), True),
        (in_xml('<update id="deleteById">update a set gone = 1</update>'), True),
        (in_xml('<update id="deliver">update a set sent = 1</update>'), False),
        (in_xml('<delete id="deleteById">delete from a</delete>'), False),
        (in_xml('<!-- <delete id="drop">update a set gone = 1</delete> -->'), False),
    ],
)
def test_a_file_shows_that_the_project_soft_deletes(tmp_path, files, counts):
    (path,) = files
    assert project_with(tmp_path, files).persistence.soft_deletes == (path if counts else "")


def test_jpa_settings_of_any_profile_count(tmp_path):
    path = f"{RESOURCES}/application-prod.yml"
    assert project_with(tmp_path, {YML: "spring.jpaish: 1"}).persistence.jpa_settings == ""
    found = project_with(tmp_path, {path: "spring: {jpa: {open-in-view: false}}"})
    assert found.persistence.jpa_settings == path


@pytest.mark.parametrize(
    ("head", "annotation", "guarded"),
    [
        ("@RestController", "@PreAuthorize(\"hasRole('A')\")", True),
        ("@RestController", '@jakarta.annotation.security.RolesAllowed("A")', True),
        ('@Controller @Secured("A")', "", True),
        ("@RestController", '@RequiresPermissions("a:list")', True),
        ("@RestController", "@SaCheckLogin", True),
        ("@RestController", "@RequiresNew", False),
        ("@Service", '@Secured("A")', True),
        ("", '@Secured("A")', False),
    ],
)
def test_a_controller_or_service_with_a_guard_is_named(tmp_path, head, annotation, guarded):
    project = with_thing(tmp_path, f"{head} class Thing {{ {annotation} void list() {{}} }}")
    assert project.guards == (THING if guarded else "")
