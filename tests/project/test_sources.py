"""What is learnt from the project's own Java sources and XML mappers."""

import pytest

from dbjavagenix_tui.project.model import is_scanned
from tests.project.samples import RESOURCES, application, java, project_with


def types_of(project):
    return {each.name: each for each in project.types}


@pytest.mark.parametrize(
    ("source", "bean"),
    [
        ("@Service class Thing {}", "thing"),
        ('@org.springframework.stereotype.Component("other") class Thing {}', "other"),
        ("@Configuration(proxyBeanMethods = false) class URLThing {}", "URLThing"),
        ("@Mapper interface Thing {}", "thing"),
        ("interface Thing extends a.b.JpaRepository<X, Long> {}", "thing"),
        ("@NoRepositoryBean interface Thing<T> extends JpaRepository<T, Long> {}", None),
        (
            'import org.mapstruct.*; @Mapper(componentModel = "spring") interface Thing {}',
            "thingImpl",
        ),
        ("/** @Service */ record Thing(int a) {}", None),
        ("@Component @interface Thing {}", None),
    ],
)
def test_beans_get_springs_names(tmp_path, source, bean):
    project = project_with(tmp_path, java("com.acme.a.Thing", source))
    assert project.types[-1].bean == bean


@pytest.mark.parametrize(
    ("source", "table"),
    [
        ('@Entity @Table(indexes = @Index(name = "i"), name = "`order`") class Thing {}', "order"),
        ('@TableName(value = "sys_user", autoResultMap = true) class Thing {}', "sys_user"),
        ('@TableName(Thing.NAME) class Thing { static final String NAME = "t"; }', "t"),
        ("@Entity class OrderLine {}", "order_line"),
        ("@MappedSuperclass class Thing {}", None),
    ],
)
def test_a_mapped_table_is_named(tmp_path, source, table):
    assert project_with(tmp_path, java("com.acme.a.Thing", source)).types[-1].table == table


@pytest.mark.parametrize(
    ("head", "members", "tables"),
    [
        (r'@Entity @Table(name = "\"user\"", schema = "auth")', "", ["auth.user"]),
        ('@Entity @Table(catalog = "auth")', "", ["auth.app_user"]),
        ('@Entity @Table(name = "LoginUser")', "", ["LoginUser", "login_user"]),
        ('@TableName(value = "login", schema = "auth")', "", ["auth.login"]),
        ('@TableName(value = "login", keepGlobalPrefix = true)', "", ["t_login"]),
        ("@TableName(autoResultMap = true)", "", ["t_app_user"]),
        (
            '@Entity @SecondaryTables({@SecondaryTable(name = "a"), @SecondaryTable(name = "b")})',
            """
            @ManyToMany
            @JoinTable(name = "c", schema = "auth", joinColumns = @JoinColumn(name = "id"))
            Set<Role> roles;
            @ElementCollection @CollectionTable(name = "d") Set<String> getTags() { return tags; }
            """,
            ["app_user", "a", "b", "auth.c", "d"],
        ),
        (
            '@Entity @Table(name = "users")',
            """
            @ManyToMany Set<Role> mainRoles;
            @ManyToMany(mappedBy = "users") Set<Team> teams;
            @ElementCollection Set<String> getTags() { return tags; }
            """,
            ["users", "users_main_roles", "app_user_tags"],
        ),
        ("@MappedSuperclass", '@JoinTable(name = "a") Set<Role> roles;', ["a"]),
        ("", '// @JoinTable(name = "a")\nSet<Role> roles;', []),
    ],
)
def test_every_table_that_a_type_maps_is_listed(tmp_path, head, members, tables):
    files = java("com.acme.a.AppUser", f"{head} class AppUser {{ {members} }}") | {
        f"{RESOURCES}/application.yml": "mybatis-plus.global-config.db-config.table-prefix: t_"
    }
    assert list(project_with(tmp_path, files).types[-1].tables) == tables


def test_routes_are_joined_through_constants_placeholders_and_interfaces(tmp_path):
    files = {
        f"{RESOURCES}/application.yml": "api.root: /api",
        **java("com.acme.Paths", 'interface Paths { String V1 = "${api.root}" + "/v1/"; }'),
        **java("com.acme.OrderApi", 'interface OrderApi { @DeleteMapping("all") void clear(); }'),
        **java(
            "com.acme.OrderController",
            """
            @RestController
            @RequestMapping(Paths.V1 + "orders")
            class OrderController extends Base<Order> implements OrderApi {
                @GetMapping List<Order> list() {}
                @PutMapping(path = {"/{id}", /* old */ "/by-id/{id}"}, produces = "a/b")
                void put() {}
            }
            """,
        ),
    }
    controller = types_of(project_with(tmp_path, files))["OrderController"]
    endings = ("", "/{id}", "/by-id/{id}", "/all")
    assert controller.routes == tuple(f"/api/v1/orders{ending}" for ending in endings)


@pytest.mark.parametrize(
    ("head", "packages"),
    [
        ("@SpringBootApplication(exclude = Security.class)", ("com.acme",)),
        ('@SpringBootApplication(scanBasePackages = {"a.b", "c"})', ("a.b", "c")),
        (
            "import org.x.Marker; @SpringBootApplication(scanBasePackageClasses = Marker.class)",
            ("org.x",),
        ),
        ('@SpringBootApplication @ComponentScan(basePackages = "a, b")', ("a", "b")),
        ("@Configuration @EnableAutoConfiguration @ComponentScan", ("com.acme",)),
    ],
)
def test_the_component_scan_is_read(tmp_path, head, packages):
    assert project_with(tmp_path, application(head=head)).application.scan_packages == packages


def test_an_application_is_found_behind_a_library_s_annotation_and_launcher(tmp_path):
    body = """@KitApplication public class ShopApplication {
        public static void main(String[] a) { KitApplication.run("shop", ShopApplication.class); }
    }"""
    project = project_with(tmp_path, java("com.acme.ShopApplication", body))
    assert project.application.name == "ShopApplication"


@pytest.mark.parametrize(
    "form", ['@{0}("a") @{0}("b")', '@{0}s({{@{0}("a"), @{0}("b")}})'], ids=["repeated", "listed"]
)
def test_each_of_several_scans_on_one_class_counts(tmp_path, form):
    head = f"{form.format('MapperScan')} {form.format('ComponentScan')}"
    project = project_with(tmp_path, java("com.acme.Scans", f"{head} class Scans {{}}"))
    assert project.persistence.mapper_scans == ("a", "b")
    assert project.application.scan_packages == ("com.acme", "a", "b")


def scans_on_one_class(root, file, head):
    source = f"package com.acme.conf;\n{head}\nclass Scans {{}}"
    return project_with(root, {f"src/main/{file}": source})


JAVA, KOTLIN = "java/Scans.java", "kotlin/Scans.kt"


@pytest.mark.parametrize(
    ("file", "head"),
    [
        (JAVA, '@MapperScan(value = "a", annotationClass = Mapper.class) @MapperScan("b")'),
        (JAVA, '@MapperScans({@MapperScan("b"), @MapperScan(value="a", markerInterface=M.class)})'),
        (JAVA, '@MapperScan("b") @MapperScans(@MapperScan(value = "a", markerInterface=M.class))'),
        (JAVA, '@MapperScans({}) @MapperScan("b") @MapperScan(value="a", markerInterface=M.class)'),
        (KOTLIN, '@MapperScan(value = ["a"], annotationClass = Mapper::class) @MapperScan("b")'),
        (KOTLIN, '@MapperScan("a", annotationClass = Mapper::class,)\n@MapperScan("b")'),
        (KOTLIN, '@MapperScans(MapperScan("a", markerInterface = M::class), MapperScan("b"))'),
        (
            KOTLIN,
            """@MapperScans(value = [
                MapperScan(basePackages = arrayOf("a"), annotationClass = Mapper::class),
                org.mybatis.spring.annotation.MapperScan("b"),
            ])""",
        ),
    ],
)
def test_a_filter_holds_for_its_own_mapper_scan_alone(tmp_path, file, head):
    found = scans_on_one_class(tmp_path, file, head).persistence
    assert (found.filtered_mapper_scans, found.mapper_scans) == (("a",), ("b",))


@pytest.mark.parametrize(
    ("file", "head"),
    [
        (JAVA, '@ComponentScan("a") @ComponentScan'),
        (JAVA, '@ComponentScans({@ComponentScan("a"), @ComponentScan})'),
        (JAVA, '@ComponentScans(value = {@ComponentScan("a"), @ComponentScan(lazyInit = true)})'),
        (KOTLIN, '@ComponentScan("a") @ComponentScan'),
        (KOTLIN, '@ComponentScans(ComponentScan("a"), ComponentScan())'),
        (
            KOTLIN,
            '@ComponentScans(ComponentScan("a", excludeFilters = [Filter(X::class)]), '
            "ComponentScan())",
        ),
    ],
)
def test_a_bare_scan_covers_its_own_package_beside_another(tmp_path, file, head):
    found = scans_on_one_class(tmp_path, file, head).application
    assert found.scan_packages == ("com.acme", "a", "com.acme.conf")


@pytest.mark.parametrize(
    ("imports", "constant", "package"),
    [
        ("", "Names.BASE", "com.acme"),
        ("", "org.a.Names.BASE", "org.a"),
        ("import org.a.Names;", "Names.BASE", "org.a"),
        ("import org.a.*;", "Names.BASE", "com.acme"),
        ("import org.a.*;", "Other.BASE", "org.a"),
        ("import static org.a.Names.BASE;", "BASE", "org.a"),
        ("import static org.a.Names.*;", "BASE", "org.a"),
    ],
)
def test_a_constant_comes_from_the_class_that_java_means(tmp_path, imports, constant, package):
    files = java("com.acme.Scans", f"{imports} @MapperScan({constant}) class Scans {{}}")
    for name in ("com.acme.Names", "org.a.Names", "org.a.Other", "org.z.Names", "org.z.Other"):
        home, _, simple = name.rpartition(".")
        files |= java(name, f'public interface {simple} {{ String BASE = "{home}"; }}')
    assert project_with(tmp_path, files).persistence.mapper_scans == (package,)


@pytest.mark.parametrize("unknown", ["Library.BASE", '"${shop.base}"'])
def test_a_scan_that_cannot_be_resolved_is_taken_to_cover_the_application(tmp_path, unknown):
    head = f'@SpringBootApplication(scanBasePackages = {{"org.b", {unknown}}})'
    jpa = f"@EntityScan({unknown}) @EnableJpaRepositories({unknown}) class Jpa {{}}"
    project = project_with(tmp_path, application(head=head) | java("com.acme.db.Jpa", jpa))
    assert project.application.scan_packages == ("org.b", "com.acme")
    assert project.persistence.entity_scans == project.persistence.repository_scans == ("com.acme",)
    (warning,) = project.warnings
    assert unknown.strip('"${}') in warning


def test_mybatis_and_jpa_settings_come_from_annotations_configuration_and_xml(tmp_path):
    files = {
        f"{RESOURCES}/application.yml": """
            mybatis-plus:
              mapperPackage: com.acme.**.mapper
              mapperLocations: [classpath*:mapper/**/*Mapper.xml, 'classpath:more/*.xml']
              type-aliases-package: com.acme.**.domain;org.x
            spring.jpa.hibernate.naming.physical-strategy: org.x.Naming
        """,
        f"{RESOURCES}/mapper/UserMapper.xml": """
            <mapper namespace="x">
              <select id="a">select * from sys_dept</select>
              <!-- <update id="old">update gone set a = 1</update> -->
              <insert id="b"><selectKey>select 1</selectKey>
                INSERT INTO `sys_user`(a) values (1)</insert>
              <update id="c">update sys_role <set>a = 1</set></update>
              <update id="d">update ${table} set a = 1</update>
            </mapper>
        """,
        **java("com.acme.A", '@MapperScan("${mybatis-plus.mapper-package}") class A {}'),
        **java(
            "com.acme.B", '@MapperScan(value = "org.b", annotationClass = Mapper.class) class B {}'
        ),
        **java(
            "com.acme.C", '@MapperScans({@MapperScan("c.one"), @MapperScan("c.two")}) class C {}'
        ),
        **java("com.acme.jpa.D", '@EntityScan @EnableJpaRepositories("org.d") class D {}'),
        **java("com.acme.user.mapper.UserMapper", "interface UserMapper {}"),
        **java("com.acme.user.domain.User", '@Alias("Person") class User {}'),
    }
    project = project_with(tmp_path, files)
    found = project.persistence
    assert found.mapper_locations == ("classpath*:mapper/**/*Mapper.xml", "classpath:more/*.xml")
    assert found.mapper_scans == ("com.acme.**.mapper", "c.one", "c.two")
    assert found.filtered_mapper_scans == ("org.b",)
    assert found.alias_packages == ("com.acme.**.domain", "org.x")
    assert (found.entity_scans, found.repository_scans) == (("com.acme.jpa",), ("org.d",))
    assert found.physical_naming_strategy == "org.x.Naming"
    assert found.xml_tables == ("sys_role", "sys_user")
    types = types_of(project)
    assert (types["UserMapper"].bean, types["User"].alias) == ("userMapper", "Person")


def test_a_session_factory_built_in_code_says_where_its_mappers_are(tmp_path):
    body = (
        'class Db { void f() { bean.setMapperLocations(r.getResources("classpath:sql/*.xml")); } }'
    )
    found = project_with(tmp_path, java("com.acme.Db", body)).persistence
    assert found.mapper_locations == ("classpath:sql/*.xml",)


@pytest.mark.parametrize(
    ("pattern", "covered", "missed"),
    [
        ("com.acme", "com.acme.dao", "com.acmed"),
        ("com.*.mapper", "com.a.mapper.sub", "com.a.b.mapper"),
        ("com.**.mapper", "com.mapper", "com.a.mappers"),
        ("com.**.mapper*", "com.a.b.mappers", "org.mapper"),
    ],
)
def test_scan_patterns_match_as_in_spring(pattern, covered, missed):
    assert (is_scanned(covered, [pattern]), is_scanned(missed, [pattern])) == (True, False)


def test_a_source_file_that_cannot_be_read_is_a_warning_and_still_counts(tmp_path):
    files = {
        "src/main/java/Old.java": "// ok\n// 用户\n@Service class Old {}".encode("gbk"),
        "src/main/java/Torn.java": "@Service class Torn {\n  void f( {\n}",
        "src/main/java/Empty.java": "",
    }
    project = project_with(tmp_path, files)
    assert sorted(
        warning.partition(" ")[0] + warning.split(" ")[2] for warning in project.warnings
    ) == [
        "src/main/java/Old.java:2",
        "src/main/java/Torn.java:2",
    ]
    assert types_of(project)["Old"].bean == "old"


def test_skipped_files_are_not_opened(tmp_path):
    skipped = ["src/main/java/Generated.java", f"{RESOURCES}/Generated.xml"]
    for name in skipped:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).symlink_to("nowhere")
    assert len(project_with(tmp_path, {}).warnings) == 2
    assert project_with(tmp_path, {}, skip=skipped).warnings == ()
