"""Adding dependencies and processors to a Gradle script."""

import pytest

from dbjavagenix_tui.project.read import read_project
from dbjavagenix_tui.project.repair import repair_build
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
    lay_out,
    libraries,
    processors,
    project_with,
)

MANAGED = (
    f'plugins {{ id("{BOOT}") version "3.5.16"; '
    'id("io.spring.dependency-management") version "1.1.7" }'
)

# The lines that start with + are those that the repair adds.
GROOVY = f"""\
 buildscript {{ dependencies {{ classpath 'x:tool:1' }} }}
 {MANAGED}
 // dependencies {{
 dependencyManagement {{ dependencies {{ dependency 'x:y:1' }} }}
 dependencies {{
 \timplementation('{WEB}') {{
 \t\texclude module: 'tomcat' // }}
 \t}} /* 网页
 \t*/
+\timplementation('org.mybatis.spring.boot:mybatis-spring-boot-starter:3.0.5')
+\tcompileOnly('org.projectlombok:lombok')
+\tannotationProcessor('org.projectlombok:lombok')
 \tannotationProcessor 'org.mapstruct:mapstruct-processor:1.5.5'
 \ttestImplementation 'x:junit:5'
 }}
"""
KOTLIN = f"""\
 {MANAGED}
 dependencies {{ // 依赖
+  implementation("org.mybatis.spring.boot:mybatis-spring-boot-starter:3.0.5")
+  compileOnly("org.projectlombok:lombok")
+  annotationProcessor("org.projectlombok:lombok")
   testImplementation(kotlin("test"))
 }}
"""
WITHOUT_BLOCK = f"""\
 {MANAGED}
 subprojects {{
   dependencies {{ api 'x:y:1' }}
 }}
+
+dependencies {{
+  implementation 'org.mybatis.spring.boot:mybatis-spring-boot-starter:3.0.5'
+  compileOnly 'org.projectlombok:lombok'
+  annotationProcessor 'org.projectlombok:lombok'
+}}
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "marked"),
    [("build.gradle", GROOVY), ("build.gradle.kts", KOTLIN), ("build.gradle", WITHOUT_BLOCK)],
    ids=["groovy", "kotlin", "no block"],
)
def test_only_lines_are_added_in_the_scripts_own_style(tmp_path, name, marked, newline):
    def styled(marks):
        return "".join(line[1:] + newline for line in marked.splitlines() if line[0] in marks)

    project = project_with(tmp_path, {name: styled(" ").encode()})
    assert repaired(project, [MYBATIS, LOMBOK], PROCESSORS[:1])[0] == styled(" +")


@pytest.mark.parametrize(
    "block",
    [
        "dependencies {}",
        "dependencies { api 'x:a:1' }",
        "dependencies { api 'x:a:1'; testApi 'x:b:1' }",
        "// end",
    ],
)
def test_a_block_on_one_line_is_opened_up(tmp_path, block):
    project = project_with(tmp_path, {"build.gradle": f"{MANAGED}\n{block}"})
    _, module = repaired(project, [DRIVER, VALIDATION], PROCESSORS)
    assert libraries(module).items() >= libraries(project.module).items()


def test_what_was_added_since_the_project_was_read_is_not_added_again(tmp_path):
    project = project_with(tmp_path, {"build.gradle": MANAGED})
    text, _ = repaired(project, [DRIVER])
    assert repair_build(project, project.target, [DRIVER], []).text == text


def test_a_platform_does_not_reach_the_processors(tmp_path):
    script = (
        f"dependencies {{\n  implementation platform('{BOOT}:spring-boot-dependencies:3.5.16')\n}}"
    )
    _, module = repaired(project_with(tmp_path, {"build.gradle": script}), [LOMBOK], PROCESSORS[:1])
    assert (libraries(module)["lombok"][0], processors(module)) == (None, [("lombok", "1.18.48")])


def test_the_projects_own_versions_are_preferred(tmp_path):
    script = f"{MANAGED}\ndependencies {{ api '{MAPSTRUCT.key}:1.5.5', '{LOMBOK.key}:1.18.42' }}"
    _, module = repaired(project_with(tmp_path, {"build.gradle": script}), [], PROCESSORS)
    assert [version for _, version in processors(module)] == ["1.18.42", "0.2.0", "1.5.5"]


def test_when_unsure_there_is_a_snippet_and_no_edit(tmp_path):
    without_bom = {"build.gradle": f"dependencies {{ api '{WEB}:3.5.16' }}"}
    assert "no BOM" in refused(project_with(tmp_path / "a", without_bom), [DRIVER])
    kapt = {"build.gradle.kts": f'{MANAGED}\nplugins {{ kotlin("kapt") }}'}
    assert "kapt" in refused(project_with(tmp_path / "b", kapt), [], PROCESSORS)
    from_root = {
        "settings.gradle": "include 'app'",
        "build.gradle": MANAGED,
        **application(module="app"),
    }
    assert "no build file" in refused(read_project(lay_out(tmp_path / "c", from_root)), [MYBATIS])
