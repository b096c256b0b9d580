"""Repaired builds are run for real, and the application that they make is started."""

import os
import shutil
import subprocess

import pytest

from dbjavagenix_tui.codegen.recipe.model import Flavor
from tests.java import maven
from tests.java.application import started
from tests.java.project import cli, generate
from tests.project.samples import (
    BOOT,
    LOMBOK,
    RESOURCES,
    WEB,
    application,
    boot_bom,
    boot_parent,
    child_of,
    compiler,
    dependencies,
    element,
    java,
    lay_out,
    modules,
    paths,
    pom,
    properties,
)

SCHEMA = """
    CREATE TABLE note (id INTEGER PRIMARY KEY, title VARCHAR(40) NOT NULL);
    CREATE TABLE legacy (id INTEGER PRIMARY KEY, name TEXT);
    INSERT INTO legacy VALUES (1, 'still here');
"""
RECIPE = "format = 1\n[options]\nlombok = true\nmapstruct = true\nopenapi = true\n"
JAVA_17 = properties({"maven.compiler.release": 17, "project.build.sourceEncoding": "UTF-8"})


def combinations(*everyday):
    """A few run with every change; the rest are part of the matrix."""
    return [
        pytest.param(
            flavor, jdk, marks=pytest.mark.java if (flavor, jdk) in everyday else pytest.mark.matrix
        )
        for flavor in map(str, Flavor)
        for jdk in (17, 25)
    ]


@pytest.fixture
def database(make_database):
    return make_database("sqlite", SCHEMA)


@pytest.fixture
def shop(tmp_path, database):
    """Lays out a project, and generates into it with the build repaired."""
    root = tmp_path / "my shop"

    def generated(files, flavor, *flags, module="."):
        url = f"spring.datasource.url=jdbc:sqlite:{database.name}\n"
        common = {f"{module}/{RESOURCES}/application.properties": url, "dbjavagenix.toml": RECIPE}
        lay_out(root, common | application(module=module) | files)
        arguments = ("--tables", "note", "--flavor", flavor, "--fix-build", *flags)
        generate(root, *arguments)
        assert {each["status"] for each in generate(root, *arguments)["files"]} == {"unchanged"}
        return root

    return generated


def class_path(root, jdk, *folders):
    """Compiles the build. The last folder is the application's."""
    listing = ("-DincludeScope=runtime", "-Dmdep.outputFile=target/class-path.txt")
    maven.mvn(root, "compile", "dependency:build-classpath", *listing, jdk=jdk)
    libraries = (root / folders[-1] / "target/class-path.txt").read_text("utf-8")
    return os.pathsep.join([*(str(root / each / "target/classes") for each in folders), libraries])


def check_notes(http):
    created = http.post("/api/notes", {"title": "first"})
    assert http.get(f"/api/notes/{created['id']}")["title"] == "first"
    assert "/api/notes" in http.get("/v3/api-docs")["paths"]


@pytest.mark.parametrize(("flavor", "jdk"), combinations(("mybatis", 17), ("jpa", 25)))
def test_a_bare_web_project_is_repaired_and_runs(shop, flavor, jdk):
    root = shop({"pom.xml": pom("shop", boot_parent(), dependencies(WEB))}, flavor)
    with started(root, class_path(root, jdk, "."), jdk) as http:
        check_notes(http)


@pytest.mark.matrix
@pytest.mark.parametrize(
    "parts",
    [
        [boot_parent("2.7.18")],
        [boot_parent("3.2.12")],
        [boot_parent("4.1.3")],
        [boot_bom(), JAVA_17],
        [boot_bom(), JAVA_17, compiler("", "3.10.1")],
    ],
    ids=["2.7", "3.2", "4.1", "bom", "bom and an old compiler plugin"],
)
def test_other_boot_lines_and_boms_are_repaired_and_run_on_the_newest_jdk(shop, parts):
    root = shop({"pom.xml": pom("shop", *parts, dependencies(WEB))}, "mybatis")
    with started(root, class_path(root, 25, "."), 25) as http:
        check_notes(http)


@pytest.mark.matrix
@pytest.mark.parametrize(("boot", "jdk"), [("3.2.12", 17), ("3.5.16", 25)])
def test_processors_from_the_class_path_still_run(shop, boot, jdk):
    classifier = "<classifier>jakarta</classifier>"
    listed = dependencies(
        WEB,
        f"{BOOT}:spring-boot-configuration-processor",
        "org.hibernate.orm:hibernate-jpamodelgen::provided",
        element("dependency", "com.querydsl:querydsl-apt:${querydsl.version}:provided", classifier),
        element("dependency", "com.querydsl:querydsl-jpa:${querydsl.version}", classifier),
    )
    settings = (
        f'@{BOOT}.context.properties.ConfigurationProperties("shop") record Limits(int a) {{}}'
    )
    files = {"pom.xml": pom("shop", boot_parent(boot), listed), **java("com.acme.Limits", settings)}
    root = shop(files, "jpa")
    maven.mvn(root, "compile", jdk=jdk)
    made = {path.name for path in (root / "target/classes").rglob("*")}
    assert {"spring-configuration-metadata.json", "Note_.class", "QNote.class"} <= made


def platform(flavor, url):
    """Modules in the manner of the admin frameworks, with a mapper and its XML of their own."""
    is_plus = "plus" in flavor
    prefix = "mybatis-plus" if is_plus else "mybatis"
    starter = (
        "com.baomidou:mybatis-plus-spring-boot3-starter:3.5.18"
        if is_plus
        else "org.mybatis.spring.boot:mybatis-spring-boot-starter:3.0.5"
    )
    inherited = compiler(paths(f"{LOMBOK.key}:${{lombok.version}}"))
    return {
        "pom.xml": pom(
            "root",
            boot_parent(),
            modules("system", "admin"),
            dependencies(f"{LOMBOK.key}::provided"),
            inherited,
        ),
        "system/pom.xml": pom("system", child_of("root"), dependencies(starter)),
        "admin/pom.xml": pom("admin", child_of("root"), dependencies(WEB, "com.acme:system:1")),
        f"admin/{RESOURCES}/application.properties": f"""
            spring.datasource.url={url}
            {prefix}.mapper-locations=classpath*:mapper/**/*Mapper.xml
        """,
        f"system/{RESOURCES}/mapper/system/LegacyMapper.xml": """\
            <!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "mybatis-3-mapper.dtd">
            <mapper namespace="com.acme.system.mapper.LegacyMapper">
              <select id="name" resultType="string">SELECT name FROM legacy</select>
            </mapper>
        """,
        **java(
            "com.acme.system.mapper.LegacyMapper",
            "public interface LegacyMapper { String name(); }",
            "system/src/main/java",
        ),
        **java(
            "com.acme.web.LegacyController",
            """
            import com.acme.system.mapper.LegacyMapper;
            import org.springframework.web.bind.annotation.*;

            @RestController
            @lombok.RequiredArgsConstructor
            class LegacyController {
                private final LegacyMapper mapper;

                @GetMapping("/legacy")
                String[] name() { return new String[] {mapper.name()}; }
            }
            """,
            "admin/src/main/java",
        ),
        **application(
            module="admin",
            head="@SpringBootApplication "
            '@org.mybatis.spring.annotation.MapperScan("com.acme.**.mapper")',
        ),
    }


@pytest.mark.parametrize(("flavor", "jdk"), combinations(("mybatis-plus-mixed", 25)))
def test_a_projects_own_mappers_still_answer(shop, database, flavor, jdk):
    target = {17: "admin", 25: "system"}[jdk]
    files = platform(flavor, f"jdbc:sqlite:{database.name}")
    root = shop(files, flavor, "--target-module", target, module="admin")
    with started(root / "admin", class_path(root, jdk, "system", "admin"), jdk) as http:
        check_notes(http)
        assert http.get("/legacy") == ["still here"]


def gradle_class_path(root, jdk):
    gradle = os.environ.get("DBJAVAGENIX_GRADLE") or shutil.which("gradle")
    if not gradle:
        pytest.skip("install Gradle 9, or name it in DBJAVAGENIX_GRADLE")
    listing = root / "listing.gradle"
    listing.write_text(
        "rootProject { tasks.register('classPath') { dependsOn 'classes'\n"
        "  def path = project.sourceSets.main.runtimeClasspath\n"
        "  doLast { println path.asPath } } }"
    )
    done = subprocess.run(
        [gradle, "--no-daemon", "--quiet", "--init-script", listing, "classPath"],
        cwd=root,
        env={**os.environ, "JAVA_HOME": str(maven.jdk_home(jdk))},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout.splitlines()[-1]


SETTINGS = "pluginManagement { repositories { mavenCentral() } }\n"
GRADLE_BUILDS = {
    "build.gradle": f"""
        plugins {{
            id 'java'
            id '{BOOT}' version '3.5.16'
            id 'io.spring.dependency-management' version '1.1.7'
        }}
        repositories {{ mavenCentral() }}
        dependencies {{
            implementation '{WEB}'
        }}
    """,
    "build.gradle.kts": f"""
        plugins {{ java }}
        repositories {{ mavenCentral() }}
        dependencies {{
            implementation(platform("{BOOT}:spring-boot-dependencies:3.5.16"))
            implementation("{WEB}")
        }}
    """,
}


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("name", "flavor", "jdk"), [("build.gradle", "mybatis", 17), ("build.gradle.kts", "jpa", 25)]
)
def test_a_gradle_project_is_repaired_and_runs(shop, name, flavor, jdk):
    root = shop({"settings.gradle": SETTINGS, name: GRADLE_BUILDS[name]}, flavor)
    with started(root, gradle_class_path(root, jdk), jdk) as http:
        check_notes(http)


@pytest.mark.matrix
def test_a_new_gradle_project_runs(tmp_path, database):
    root = tmp_path / "shop"
    flags = "--url", database.url, "--build", "gradle", "--no-security"
    cli("new", root, "--package", "com.acme", *flags)
    generate(root, "--all")
    with started(root, gradle_class_path(root, 17)) as http:
        assert http.post("/api/notes", {"title": "first"})["title"] == "first"
