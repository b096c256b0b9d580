"""Adding dependencies and processor paths to a pom."""

import re

import pytest

from dbjavagenix_tui.project.maven.pom import parse_pom
from dbjavagenix_tui.project.read import read_project
from tests.project.repairing import refused, repaired
from tests.project.samples import (
    BOOT,
    DRIVER,
    LOMBOK,
    MAPSTRUCT,
    MYBATIS,
    PROCESSORS,
    VALIDATION,
    WEB,
    application,
    boot_bom,
    boot_parent,
    child_of,
    compiler,
    default_profile,
    dependencies,
    element,
    lay_out,
    libraries,
    management,
    modules,
    paths,
    pom,
    processors,
    project_with,
    properties,
)

# The lines that start with + are those that the repair adds.
TIDY = f"""\
 <?xml version="1.0" encoding="UTF-8"?>
 <project xmlns='http://maven.apache.org/POM/4.0.0'>
   {boot_parent()}
   <artifactId>shop</artifactId>   <!-- 商店 </dependencies> -->
   <dependencyManagement>
     <dependencies/>
   </dependencyManagement>
   <dependencies>
     {element("dependency", WEB)} <!-- 网页 -->
+    <dependency>
+      <groupId>org.mybatis.spring.boot</groupId>
+      <artifactId>mybatis-spring-boot-starter</artifactId>
+      <version>3.0.5</version>
+    </dependency>
+    <dependency>
+      <groupId>org.projectlombok</groupId>
+      <artifactId>lombok</artifactId>
+      <scope>provided</scope>
+    </dependency>
     <!-- Tests -->
     {element("dependency", "x:junit:5:test")}
   </dependencies>
   <build>
     <plugins>
       <plugin><artifactId>other</artifactId><dependencies></dependencies></plugin>
+      <plugin>
+        <groupId>org.apache.maven.plugins</groupId>
+        <artifactId>maven-compiler-plugin</artifactId>
+        <configuration>
+          <annotationProcessorPaths>
+            <path>
+              <groupId>org.projectlombok</groupId>
+              <artifactId>lombok</artifactId>
+            </path>
+          </annotationProcessorPaths>
+        </configuration>
+      </plugin>
     </plugins>
   </build>
   <profiles><profile><dependencies></dependencies></profile></profiles>
 </project>
"""


def shop(root, *parts):
    return project_with(root, {"pom.xml": pom("shop", *parts)})


def path_versions(text):
    """Each processor path's artifact, with its version as it is written."""
    listed = text[text.index("<annotationProcessorPaths") :]
    return re.findall(r"<artifactId>(.*?)</artifactId>\s*(?:<version>(.*?)</version>)?", listed)


@pytest.mark.parametrize(
    ("start", "indent", "newline"),
    [("", "  ", "\n"), ("\ufeff", "\t", "\r\n"), ("", "    ", "\r\n")],
)
def test_only_lines_are_added_in_the_files_own_style(tmp_path, start, indent, newline):
    def styled(marks):
        lines = (line[1:] for line in TIDY.splitlines() if line[0] in marks)
        return "".join(line.replace("  ", indent) + newline for line in lines)

    project = project_with(tmp_path, {"pom.xml": (start + styled(" ")).encode()})
    assert repaired(project, [MYBATIS, LOMBOK], PROCESSORS[:1])[0] == styled(" +")


@pytest.mark.parametrize(
    "parts",
    [
        [],
        ["<dependencies/>", "<build />"],
        ["<dependencies></dependencies>", "<build><plugins></plugins></build>"],
        [dependencies("x:junit:5:test"), compiler("<annotationProcessorPaths/>")],
        [management("x:y:1"), compiler("<parameters>true</parameters>", managed=True)],
        [
            "<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId></plugin></plugins></build>"
        ],
        ["<profiles><profile><dependencies/><build><plugins/></build></profile></profiles>"],
    ],
)
@pytest.mark.parametrize("line_end", ["\n", ""])
def test_missing_and_empty_sections_are_filled(tmp_path, parts, line_end):
    text = pom("shop", boot_parent(), *parts).replace("\n", line_end)
    text, module = repaired(project_with(tmp_path, {"pom.xml": text}), [DRIVER], PROCESSORS)
    assert libraries(module)["postgresql"] == (None, "runtime")
    assert [name for name, _ in processors(module)] == [each.artifact for each in PROCESSORS]
    assert len(parse_pom(text, "pom.xml").project.all("build/plugins/plugin")) == 1
    assert len(parse_pom(text, "pom.xml").project.all("dependencies")) == 1


def test_a_version_is_left_out_where_the_project_manages_it(tmp_path):
    project = shop(tmp_path, boot_bom("3.5.16", f"{MYBATIS.key}:3.0.4:test"))
    text, module = repaired(project, [MYBATIS, VALIDATION])
    assert libraries(module)[MYBATIS.artifact] == ("3.0.4", "compile")
    assert text.count("<version>") == 3


def test_without_a_bom_boots_starters_get_its_version(tmp_path):
    project = shop(tmp_path, dependencies(f"{WEB}:3.4.2"))
    assert "no BOM" in refused(project, [DRIVER])
    assert libraries(repaired(project, [VALIDATION])[1])[VALIDATION.artifact][0] == "3.4.2"


HAS_LOMBOK = dependencies(LOMBOK.key)


@pytest.mark.parametrize(
    ("parts", "version"),
    [
        ([boot_parent("3.5.16")], ""),
        ([boot_parent("3.2.12")], "1.18.48"),
        ([boot_parent("2.7.18"), HAS_LOMBOK], "${lombok.version}"),
        ([boot_parent("3.2.12"), HAS_LOMBOK], "${lombok.version}"),
        ([boot_bom(), HAS_LOMBOK], ""),
        ([boot_bom(), HAS_LOMBOK, compiler("", "3.8.1")], "1.18.48"),
        ([boot_bom("3.5.16", f"{LOMBOK.key}:1.18.42"), compiler("", "3.8.1")], "1.18.42"),
        (
            [boot_parent(), properties({"v": "1.18.42"}), dependencies(f"{LOMBOK.key}:${{v}}")],
            "${v}",
        ),
    ],
)
def test_lomboks_path_states_a_version_only_where_it_must(tmp_path, parts, version):
    text, _ = repaired(shop(tmp_path, *parts), [LOMBOK], PROCESSORS[:1])
    assert path_versions(text) == [("lombok", version)]


@pytest.mark.parametrize("build", ["", compiler("")])
def test_a_compiler_plugin_without_a_version_gets_one(tmp_path, build):
    text, _ = repaired(shop(tmp_path, boot_bom(), build), [], PROCESSORS)
    assert re.search(r"maven-compiler-plugin</artifactId>\s*<version>3\.14", text)


def test_mapstruct_and_its_processor_share_the_projects_version(tmp_path):
    _, module = repaired(
        shop(tmp_path / "a", boot_parent(), dependencies(f"{MAPSTRUCT.key}:1.5.5")), [], PROCESSORS
    )
    assert processors(module)[-1] == ("mapstruct-processor", "1.5.5")
    build = compiler(paths(f"{PROCESSORS[2].key}:1.5.5"))
    _, module = repaired(shop(tmp_path / "b", boot_parent(), build), [MAPSTRUCT], PROCESSORS)
    assert libraries(module)["mapstruct"][0] == "1.5.5"
    assert [name for name, _ in processors(module)] == [each.artifact for each in PROCESSORS]


def test_processors_from_the_class_path_are_kept(tmp_path):
    querydsl = "com.querydsl:querydsl-apt:${querydsl.version}"
    listed = dependencies(
        f"{BOOT}:spring-boot-configuration-processor",
        "org.hibernate.orm:hibernate-jpamodelgen::provided",
        element("dependency", querydsl, "<classifier>jakarta</classifier>"),
        LOMBOK.key,
    )
    text, _ = repaired(shop(tmp_path, boot_parent("3.2.12"), listed), [], PROCESSORS[1:])
    assert path_versions(text) == [
        ("lombok", "${lombok.version}"),
        ("lombok-mapstruct-binding", "0.2.0"),
        ("spring-boot-configuration-processor", "${project.parent.version}"),
        ("hibernate-jpamodelgen", "${hibernate.version}"),
        ("querydsl-apt", "${querydsl.version}"),
        ("jakarta.persistence-api", "${jakarta-persistence.version}"),
        ("mapstruct-processor", "1.6.3"),
    ]
    assert text.count("<classifier>jakarta") == 2


@pytest.mark.parametrize(
    ("inherited", "attribute"),
    [(PROCESSORS[0], 'combine.children="append"'), (PROCESSORS[2], 'combine.self="override"')],
)
def test_inherited_paths_stay_and_lombok_comes_first(tmp_path, inherited, attribute):
    build = compiler(paths(f"{inherited.key}:${{v}}"))
    files = {
        "pom.xml": pom("root", boot_parent(), properties({"v": "1.0"}), modules("app"), build),
        "app/pom.xml": pom("app", child_of("root")),
        **application(module="app"),
    }
    text, module = repaired(read_project(lay_out(tmp_path, files)), [], PROCESSORS)
    assert attribute in text
    assert [name for name, _ in processors(module)] == [each.artifact for each in PROCESSORS]
    assert (inherited.artifact, "1.0") in processors(module)


METAMODEL = dependencies("org.hibernate.orm:hibernate-jpamodelgen")


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ([boot_parent(), dependencies(f"{DRIVER.key}::test")], "narrower scope"),
        ([boot_parent(), compiler("<proc>none</proc>")], "picks which processors"),
        ([boot_bom(), compiler("", "3.1")], "3.5 or later"),
        ([boot_parent(), default_profile(compiler(paths("x:y:1")))], "a profile"),
        ([element("parent", "com.corp:base:7"), dependencies(WEB)], "third party"),
        ([boot_bom(), METAMODEL, compiler("", "3.8.1")], "hibernate-jpamodelgen needs a path"),
        ([boot_bom(), METAMODEL, compiler(paths())], "hibernate-jpamodelgen needs a path"),
    ],
)
def test_when_unsure_there_is_a_snippet_and_no_edit(tmp_path, parts, reason):
    assert reason in refused(shop(tmp_path, *parts), [DRIVER], PROCESSORS)
