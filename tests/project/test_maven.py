"""Reading Maven builds."""

import pytest

from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.project.read import find_applications, find_root, module_at, read_project
from tests.project.samples import (
    BOOT,
    WEB,
    application,
    boot_bom,
    boot_parent,
    child_of,
    compiler,
    default_profile,
    dependencies,
    element,
    imported,
    java,
    lay_out,
    libraries,
    management,
    modules,
    paths,
    plugin,
    pom,
    processors,
    project_with,
    properties,
)


@pytest.mark.parametrize(
    "parts",
    [
        [boot_parent("3.4.2")],
        [boot_bom("3.4.2")],
        [properties({"boot": "${line}.2", "line": "3.4"}), boot_bom("${boot}")],
        [properties({"spring-boot.version": "3.4.2"}), management(imported("x:platform:9"))],
        [dependencies(f"{WEB}:3.4.2")],
        [management(imported("x:platform:9"), f"{WEB}:3.4.2")],
        [plugin(f"{BOOT}:spring-boot-maven-plugin:3.4.2")],
    ],
    ids=["parent", "bom", "nested properties", "property", "dependency", "managed", "plugin"],
)
def test_boot_version_is_found_wherever_it_is_stated(tmp_path, parts):
    project = project_with(tmp_path, {"pom.xml": pom("shop", *parts)})
    assert (project.boot_version, project.warnings) == ("3.4.2", ())


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([boot_parent()], 17),
        ([boot_parent("2.7.18")], 8),
        ([boot_parent(), properties({"java.version": 21})], 21),
        ([boot_parent("2.7.18"), properties({"maven.compiler.source": 11})], 11),
        ([boot_parent("3.0.13"), properties({"maven.compiler.source": 21})], 21),
        ([boot_parent("3.1.0"), properties({"maven.compiler.source": 21})], 17),
        ([boot_parent(), properties({"maven.compiler.source": 8})], 17),
        (
            [
                element("parent", f"{BOOT}:spring-boot-dependencies:3.5.16"),
                properties({"maven.compiler.source": 25, "maven.compiler.target": 25}),
            ],
            25,
        ),
        ([boot_parent(), properties({"java.version": 21}), compiler("<source>8</source>")], 21),
        (
            [
                boot_parent(),
                properties({"maven.compiler.release": "", "maven.compiler.source": 21}),
            ],
            21,
        ),
        ([boot_bom("2.7.18"), properties({"maven.compiler.source": "1.8"})], 8),
        ([boot_bom(), properties({"java.version": 17, "maven.compiler.release": 25})], 25),
        ([boot_bom(), properties({"jdk": 21}), compiler("<source>${jdk}</source>")], 21),
        ([boot_bom(), compiler("<release>21</release>", managed=True)], 21),
    ],
)
def test_java_version_follows_the_compiler(tmp_path, parts, expected):
    assert project_with(tmp_path, {"pom.xml": pom("shop", *parts)}).java_version == expected


@pytest.fixture
def platform(tmp_path):
    """Nested modules under `${revision}`, with Boot and the versions in a BOM of its own."""
    revision = "${revision}"

    def part(artifact, parent, *parts):
        return pom(artifact, child_of(parent, revision), *parts, version=revision)

    no_json = f"<exclusions>{element('exclusion', 'com.fasterxml.*:*')}</exclusions>"
    files = {
        "pom.xml": pom(
            "root",
            properties({"revision": "5.2", "java.version": 21}),
            modules("bom", "common", "apps/admin", "apps/monitor"),
            management(imported(f"com.acme:bom:{revision}")),
            dependencies("org.projectlombok:lombok::provided"),
            version=revision,
        ),
        "bom/pom.xml": pom(
            "bom",
            properties({"plus": "3.5.9"}),
            boot_bom("3.3.5", "com.baomidou:plus-starter:${plus}", "org.x:driver:8.0:runtime"),
        ),
        "common/pom.xml": part("common", "root", modules("core", "data")),
        "common/core/pom.xml": part(
            "common-core",
            "common",
            dependencies(
                WEB,
                "com.fasterxml.jackson:json:2",
                "org.x:servlet:6:provided",
                "org.x:junit:5:test",
                element("dependency", "org.x:extra:1", "<optional>true</optional>"),
            ),
        ),
        "common/data/pom.xml": part(
            "common-data",
            "common",
            dependencies("com.acme:common-core", "com.baomidou:plus-starter", "org.x:driver"),
        ),
        "apps/admin/pom.xml": part(
            "shop-admin",
            "root",
            dependencies(element("dependency", "${project.groupId}:common-data", no_json)),
        ),
        "apps/monitor/pom.xml": part("monitor", "root", dependencies(WEB)),
        **application("com.acme.AdminApplication", "apps/admin"),
        **application("com.acme.monitor.MonitorApplication", "apps/monitor"),
        **java("com.acme.core.Money", "class Money {}", "common/core/src/main/java"),
    }
    return lay_out(tmp_path / "my shop 商店", files)


def test_a_module_gets_what_its_parents_and_siblings_pass_on(platform):
    project = read_project(platform, "apps/admin")
    assert (project.boot_version, project.java_version) == ("3.3.5", 21)
    assert project.module.siblings == ("common/data", "common/core")
    assert libraries(project.module) == {
        "lombok": (None, "provided"),
        "plus-starter": ("3.5.9", "compile"),
        "driver": ("8.0", "runtime"),
        "spring-boot-starter-web": (None, "compile"),
    }
    assert {each.name for each in project.types} == {"AdminApplication", "Money"}
    assert project.module.tokens["project.version"] == "5.2"


def test_several_applications_are_listed_until_one_is_named(platform):
    with pytest.raises(UserError, match=r"apps/admin \(AdminApplication\), apps/monitor"):
        read_project(platform)
    assert [each.module for each in find_applications(platform)] == ["apps/admin", "apps/monitor"]


@pytest.mark.parametrize(
    "name",
    ["apps/admin", "./apps/admin/", "apps\\admin", "admin", "shop-admin", "AdminApplication"],
)
def test_an_application_goes_by_folder_artifact_or_class(platform, name):
    project = read_project(platform, name, target="common-data")
    assert project.application.package == "com.acme"
    assert project.target.java_dir == "common/data/src/main/java"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("nope", "no module is called nope"), ("common", "has no application class")],
)
def test_a_wrong_module_is_an_error_that_lists_the_right_ones(platform, name, cause):
    with pytest.raises(UserError, match=rf"(?s){cause}.*apps/admin"):
        read_project(platform, name)


@pytest.mark.parametrize(
    ("choice", "advice"),
    [
        ("module", "Leave out --module, or remove the key module from the recipe"),
        ("target", "Leave out --target-module, or remove the key target_module from the recipe"),
    ],
)
def test_a_build_with_one_module_says_which_choice_to_leave_out(tmp_path, choice, advice):
    with pytest.raises(UserError) as raised:
        project_with(tmp_path, {}, **{choice: "x"})
    assert advice in raised.value.fix


def test_the_root_and_the_application_follow_from_the_working_folder(platform):
    assert find_root(platform / "common/core/src/main/java") == platform
    assert module_at(platform, platform / "apps/monitor/src") == "apps/monitor"
    assert module_at(platform, platform / "common/core") == module_at(platform, platform) == ""


def test_a_project_that_no_aggregator_lists_or_that_has_a_recipe_is_its_own_root(platform):
    lay_out(platform, {"samples/one/pom.xml": pom("one"), "apps/admin/dbjavagenix.toml": ""})
    assert find_root(platform / "samples/one") == platform / "samples/one"
    assert find_root(platform / "apps/admin/src") == platform / "apps/admin"
    assert find_root(platform.parent) is None


def test_a_broken_pom_above_matters_only_if_it_names_the_folder(tmp_path):
    files = {"pom.xml": "<project><module>part", "demo/pom.xml": pom("a"), "part/pom.xml": pom("b")}
    lay_out(tmp_path, files)
    assert find_root(tmp_path / "demo") == tmp_path / "demo"
    with pytest.raises(UserError, match="line 1"):
        find_root(tmp_path / "part")


def test_a_parent_outside_the_root_is_read(tmp_path):
    lay_out(tmp_path, {"pom.xml": pom("parent", boot_parent("3.2.12"), dependencies(WEB))})
    project = project_with(tmp_path / "shop", {"pom.xml": pom("shop", child_of("parent"))})
    assert (project.boot_version, project.module.unknown_parents) == ("3.2.12", ())


def test_a_third_partys_parent_gives_a_warning_and_an_assumed_version(tmp_path):
    files = {"pom.xml": pom("shop", element("parent", "com.corp:base:7"), dependencies(WEB))}
    project = project_with(tmp_path, files)
    assert (project.boot_line, project.module.unknown_parents) == ((3, 5), ("com.corp:base",))
    assert "3.5 is assumed" in project.warnings[0]


def test_only_profiles_that_are_active_by_default_count(tmp_path):
    inactive = f"<profile>{dependencies('x:prod:1')}</profile>"
    profiles = default_profile(
        dependencies("x:dev:1"), properties({"java.version": 21}), others=inactive
    )
    text = pom("shop", boot_parent(), properties({"java.version": 17}), profiles)
    project = project_with(tmp_path, {"pom.xml": text})
    assert (list(libraries(project.module)), project.java_version) == (["dev"], 21)
    assert [each.artifact for each in project.module.in_profiles] == ["prod"]


def test_maven_config_sets_properties(tmp_path):
    files = {"pom.xml": pom("shop", boot_bom("${boot}")), ".mvn/maven.config": "-B\n-Dboot=4.0.1\n"}
    assert project_with(tmp_path, files).boot_version == "4.0.1"


def test_versions_come_from_a_librarys_bom_and_from_boots_properties(tmp_path):
    text = pom(
        "shop",
        boot_parent(),
        properties({"lombok.version": "1.18.30"}),
        management(imported("com.baomidou:mybatis-plus-bom:3.5.12")),
        dependencies(
            "com.baomidou:mybatis-plus-starter", "com.baomidou:other", "org.projectlombok:lombok"
        ),
    )
    module = project_with(tmp_path, {"pom.xml": text}).module
    assert [each.version for each in module.dependencies] == ["3.5.12", None, "1.18.30"]


def test_source_folders_can_be_anywhere(tmp_path):
    build = (
        "<build><sourceDirectory>${project.basedir}/code</sourceDirectory><resources>"
        "<resource><directory>conf</directory></resource></resources></build>"
    )
    main = f"import {BOOT}.autoconfigure.*; @SpringBootApplication class App {{}}"
    files = {
        "pom.xml": pom("shop", boot_parent(), build),
        "conf/application.properties": "spring.datasource.url=jdbc:sqlite:a.db",
        **java("org.b.App", main, "code"),
    }
    project = project_with(tmp_path, files)
    assert (project.module.java_dir, project.module.resources_dir) == ("code", "conf")
    assert (project.application.package, project.datasources[0].url) == (
        "org.b",
        "jdbc:sqlite:a.db",
    )


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ("", [("lombok", "1.18.34")]),
        (compiler(paths("x:mine:1")), [("mine", "1")]),
        (
            compiler(paths("x:mine:1", attribute='combine.children="append"')),
            [("lombok", "1.18.34"), ("mine", "1")],
        ),
    ],
    ids=["inherited", "replaced", "appended"],
)
def test_processor_paths_are_inherited_as_maven_does_it(tmp_path, own, expected):
    inherited = compiler(paths("org.projectlombok:lombok:${v}"), managed=True)
    files = {
        "pom.xml": pom(
            "root", boot_parent(), properties({"v": "1.18.34"}), modules("app"), inherited
        ),
        "app/pom.xml": pom("app", child_of("root"), own),
        **application(module="app"),
    }
    assert processors(read_project(lay_out(tmp_path, files)).module) == expected


def test_the_formatter_and_full_processing_are_noticed(tmp_path):
    build = plugin("com.diffplug.spotless:spotless-maven-plugin:2")
    text = pom("shop", boot_parent(), properties({"maven.compiler.proc": "full"}), build)
    project = project_with(tmp_path, {"pom.xml": text})
    assert (project.format_command, project.module.proc_full) == ("spotless:apply", True)
    assert project.module.processors is None


def test_a_missing_module_and_circles_do_not_stop_the_reading(tmp_path):
    files = {
        "pom.xml": pom("root", child_of("a"), boot_bom(), modules("a", "b", "gone")),
        "a/pom.xml": pom("a", child_of("root"), modules(".."), dependencies("com.acme:b")),
        "b/pom.xml": pom("b", properties({"x": "${x}"}), dependencies("com.acme:a", "y:z:${x}")),
        **application(module="a"),
    }
    project = read_project(lay_out(tmp_path, files))
    assert libraries(project.module) == {"z": (None, "compile")}
    assert project.warnings == ("pom.xml lists a module, but gone/pom.xml does not exist.",)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"notes.txt": ""}, "has no pom.xml"),
        ({"pom.xml": pom("library")}, "pom.xml does not use Spring Boot"),
        ({"pom.xml": pom("shop", boot_parent())}, "no class is annotated"),
    ],
)
def test_what_is_no_boot_project_says_why(tmp_path, files, cause):
    with pytest.raises(UserError, match=cause) as caught:
        read_project(lay_out(tmp_path, files))
    assert caught.value.kind is Kind.ATTENTION
