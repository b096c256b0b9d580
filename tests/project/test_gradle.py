"""Reading Gradle builds."""

import pytest

from dbjavagenix_tui.project.read import find_root, read_project
from tests.project.samples import (
    BOOT,
    WEB,
    application,
    lay_out,
    libraries,
    processors,
    project_with,
)

PLUGINS = f"plugins {{ id 'java'; id '{BOOT}' version '3.4.2' }}\n"
BOM = f"{BOOT}:spring-boot-dependencies:3.4.2"
KOTLIN_PLUGINS = f'plugins {{\n  java\n  id("{BOOT}") version "3.4.2"\n}}\n'


@pytest.mark.parametrize(
    "files",
    [
        {"build.gradle": PLUGINS},
        {"build.gradle.kts": KOTLIN_PLUGINS},
        {"build.gradle.kts": f'plugins {{ id("{BOOT}").version("3.4.2") }}'},
        {
            "build.gradle": f"plugins {{ id '{BOOT}' version \"${{v}}\" }}",
            "gradle.properties": "v = 3.4.2 \n",
        },
        {
            "build.gradle": f"""
                buildscript {{
                    ext {{ v = '3.4.2' }}
                    dependencies {{ classpath("{BOOT}:spring-boot-gradle-plugin:$v") }}
                }}
                apply plugin: '{BOOT}'
            """
        },
        {"build.gradle": f"dependencies {{ api platform('{BOM}') }}"},
        {
            "settings.gradle.kts": f"""
                pluginManagement {{
                    val v: String by settings
                    plugins {{ id("{BOOT}") version v }}
                }}
            """,
            "gradle.properties": "v=3.4.2",
            "build.gradle.kts": f'plugins {{ id("{BOOT}") }}',
        },
    ],
    ids=["groovy", "kotlin", "chained", "property", "buildscript", "platform", "settings"],
)
def test_boot_version_is_found_wherever_it_is_stated(tmp_path, files):
    project = project_with(tmp_path, files)
    assert (project.build_tool, project.boot_version, project.warnings) == ("gradle", "3.4.2", ())
    assert project.module.unknown_parents == ()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("java { toolchain { languageVersion = JavaLanguageVersion.of(21) } }", 21),
        ("java.toolchain.languageVersion.set(JavaLanguageVersion.of(25))", 25),
        ("sourceCompatibility = '1.8'", 8),
        ("sourceCompatibility = 11", 11),
        ("java { sourceCompatibility = JavaVersion.VERSION_1_8 }", 8),
        ("def jdk = 21\njava { sourceCompatibility = JavaVersion.toVersion(jdk) }", 21),
        ("kotlin { jvmToolchain(21) }", 21),
        ("tasks.withType(JavaCompile) { options.release = 11 }\nsourceCompatibility = 21", 11),
    ],
)
def test_java_version_is_read_in_each_spelling(tmp_path, line, expected):
    assert project_with(tmp_path, {"build.gradle": PLUGINS + line}).java_version == expected


def test_dependencies_are_read_in_each_notation_and_nowhere_else(tmp_path):
    script = r"""
        buildscript { dependencies { classpath 'x:tool:1' } }
        ext { versions = [map: '3',
                          other: '0'] }
        ext.plain = '4'
        ext['lombok.version'] = '1.18.30'
        def pattern = ~/it's {/
        description = '''dependencies { implementation 'x:text:1' }'''
        dependencies
        {
            implementation 'x:one:1', // first
                'x:two:2'
            // implementation 'x:commented:1'
            /* implementation 'x:hidden:1' } */
            implementation "x:three:${versions.map}"
            runtimeOnly group: 'x', name: 'four', version: plain
            compileOnly('x:five:' + plain) { exclude group: 'y', module: 'z' }
            implementation "x:six:${property("plain")}"; testImplementation 'x:seven:7'
            implementation "x:eight:$unknown"
            implementation files('libs/a.jar')
            annotationProcessor 'org.projectlombok:lombok'
        }
        configurations { compileOnly { extendsFrom annotationProcessor } }
    """
    module = project_with(tmp_path, {"build.gradle": PLUGINS + script}).module
    assert libraries(module) == {
        "one": ("1", "compile"),
        "two": ("2", "compile"),
        "three": ("3", "compile"),
        "four": ("4", "runtime"),
        "five": ("4", "provided"),
        "six": ("4", "compile"),
        "seven": ("7", "test"),
        "eight": (None, "compile"),
        "lombok": ("1.18.30", "provided"),
    }
    assert processors(module) == [("lombok", "1.18.30")]


def test_a_version_catalog_gives_plugins_libraries_and_bundles(tmp_path):
    files = {
        "gradle/libs.versions.toml": f"""
            [versions]
            boot = "4.0.1"
            map-s = {{ strictly = "1.6.2" }}
            jdk = "21"
            [libraries]
            boot-web = {{ module = "{WEB}" }}
            my_batis = "org.mybatis:starter:4.0.0"
            mapper = {{ group = "org.mapstruct", name = "mapstruct", version.ref = "map-s" }}
            mapstruct-apt = {{ module = "org.mapstruct:mapstruct-processor", version = "1.6.2" }}
            [bundles]
            data = ["my_batis", "mapper"]
            [plugins]
            spring-boot = {{ id = "{BOOT}", version.ref = "boot" }}
        """,
        "build.gradle.kts": """
            plugins {
                alias(libs.plugins.spring.boot)
                id("io.freefair.lombok") version "8.11"
                id("com.diffplug.spotless") version "7.0.0"
            }
            val driver by extra("42.7")
            java.toolchain {
                languageVersion = JavaLanguageVersion.of(libs.versions.jdk.get().toInt())
            }
            dependencies {
                implementation(libs.boot.web)
                implementation(libs.bundles.data)
                "runtimeOnly"("org.postgresql:postgresql:$driver")
                annotationProcessor(libs.mapstruct.apt)
            }
        """,
    }
    project = project_with(tmp_path, files)
    assert (project.boot_version, project.java_version) == ("4.0.1", 21)
    assert project.format_command == "spotlessApply"
    assert libraries(project.module) == {
        "spring-boot-starter-web": (None, "compile"),
        "starter": ("4.0.0", "compile"),
        "mapstruct": ("1.6.2", "compile"),
        "postgresql": ("42.7", "runtime"),
        "lombok": (None, "provided"),
    }
    assert processors(project.module) == [("mapstruct-processor", "1.6.2"), ("lombok", None)]


def test_subprojects_get_what_the_root_and_their_siblings_give_them(tmp_path):
    files = {
        "settings.gradle": """
            include 'apps:shop',
                    ':core-data'
            project(':core-data').projectDir = file('libs/data')
        """,
        "build.gradle": f"""
            plugins {{ id '{BOOT}' version '3.3.5' apply false }}
            apply from: 'gradle/versions.gradle'
            allprojects {{ sourceCompatibility = 21 }}
            subprojects {{
                apply plugin: 'java-library'
                dependencyManagement {{ dependencies {{ dependency "x:managed:$managed" }} }}
                dependencies {{ compileOnly 'org.projectlombok:lombok' }}
            }}
            project(':core-data') {{ dependencies {{ api 'x:managed' }} }}
            dependencies {{ implementation 'x:root-only:1' }}
        """,
        "gradle/versions.gradle": "ext { managed = '9' }",
        "libs/data/build.gradle": "dependencies { implementation 'x:inner:1'\n"
        "compileOnly 'x:own:1' }",
        "apps/shop/build.gradle": "dependencies { implementation projects.coreData }",
        **application(module="apps/shop"),
    }
    root = lay_out(tmp_path, files)
    assert find_root(root / "apps/shop/src") == find_root(root / "libs/data") == root
    project = read_project(root, "shop", "core-data")
    assert (project.boot_version, project.java_version) == ("3.3.5", 21)
    assert (project.module.siblings, project.target.name) == (("libs/data",), "libs/data")
    assert project.target.gradle_path == ":core-data"
    assert libraries(project.module) == {
        "lombok": (None, "provided"),
        "managed": ("9", "compile"),
        "inner": ("1", "runtime"),
    }


def test_a_convention_plugin_is_read_if_it_is_a_script_and_else_noted(tmp_path):
    files = {
        "buildSrc/build.gradle": f"dependencies {{ api '{BOOT}:spring-boot-gradle-plugin:3.5.1' }}",
        "buildSrc/src/main/groovy/acme.web.gradle": f"dependencies {{ implementation '{WEB}' }}",
        "build.gradle": "plugins { id 'acme.web'; id 'corp.base'; id 'org.x' version '6' }",
    }
    project = project_with(tmp_path, files)
    assert (project.boot_version, project.module.unknown_parents) == ("3.5.1", ("corp.base",))
    assert list(libraries(project.module)) == ["spring-boot-starter-web"]


@pytest.mark.parametrize(
    "line",
    [
        "sourceSets { main { resources { srcDirs = ['conf'] } } }",
        "sourceSets.main.resources.srcDirs = ['conf']",
        'sourceSets["main"].resources.setSrcDirs(listOf("conf"))',
    ],
)
def test_source_sets_move_the_folders(tmp_path, line):
    assert project_with(tmp_path, {"build.gradle": PLUGINS + line}).module.resources_dir == "conf"


def test_an_application_in_kotlin_is_found(tmp_path):
    files = {
        "build.gradle.kts": KOTLIN_PLUGINS,
        "src/main/kotlin/Shop.kt": r"""
            package com.acme.shop

            import org.springframework.boot.autoconfigure.*

            /* @SpringBootApplication
            class Old */
            @SpringBootApplication(
                scanBasePackages = ["com.acme", "org.more"],
                exclude = [Security::class],
            )
            @MapperScan("com.acme.a", "\${mappers:com.acme.b}")
            open class ShopApplication

            fun main(args: Array<String>) { runApplication<ShopApplication>(*args) }
        """,
    }
    project = read_project(lay_out(tmp_path, files))
    assert (project.application.package, project.application.name) == (
        "com.acme.shop",
        "ShopApplication",
    )
    assert project.application.scan_packages == ("com.acme", "org.more")
    assert project.persistence.mapper_scans == ("com.acme.a", "com.acme.b")
    assert project.module.java_dir == "src/main/java"


def test_a_project_may_depend_on_the_root_and_goes_by_its_gradle_path(tmp_path):
    files = {
        "settings.gradle": "include 'apps:shop'",
        "build.gradle": PLUGINS + f"dependencies {{ api '{WEB}' }}",
        "apps/shop/build.gradle": "dependencies { implementation project(':') }",
        **application(module="apps/shop"),
    }
    module = read_project(lay_out(tmp_path, files), ":apps:shop").module
    assert (module.siblings, list(libraries(module))) == ((".",), ["spring-boot-starter-web"])
