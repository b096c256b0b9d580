import re

import pytest

from tests.shop import JAVA, run

APPLICATION = f"{JAVA}/Application.java"
SCAN_ALL = '\n@SpringBootApplication(scanBasePackages = "com.example")'


def messages(report, severity="error"):
    return [each["message"] for each in report["findings"] if each["severity"] == severity]


def remove_dependency(shop, artifact):
    pattern = (
        rf"\s*<dependency>\s*<groupId>[^<]*</groupId>\s*<artifactId>{artifact}<.*?</dependency>"
    )
    shop.write("pom.xml", re.sub(pattern, "", shop.read("pom.xml"), flags=re.DOTALL))


@pytest.mark.parametrize(
    "artifact",
    [
        "spring-boot-starter-web",
        "spring-boot-starter-validation",
        "mybatis-spring-boot-starter",
        "sqlite-jdbc",
    ],
)
def test_a_missing_dependency_blocks_the_write_until_its_repair_is_asked_for(shop, artifact):
    remove_dependency(shop, artifact)
    before = shop.snapshot()
    report = shop.json("generate", "--all", expect=1)
    assert report["findings"] == shop.json("doctor", expect=1)["findings"]
    [message] = messages(report)
    assert artifact in message
    assert shop.snapshot() == before
    assert shop.statuses("generate", "--tables", "product", "--fix-build")["pom.xml"] == "update"
    assert shop.json("doctor")["findings"] == []


def test_layers_that_are_not_generated_need_no_dependency(shop):
    remove_dependency(shop, "spring-boot-starter-web")
    shop.replace("dbjavagenix.toml", "[options]", '[options]\nlayers = ["entity", "dao"]')
    assert shop.json("doctor")["findings"] == []


@pytest.mark.parametrize(
    ("option", "artifacts"),
    [
        ("lombok = true", ["lombok"]),
        ("mapstruct = true", ["mapstruct", "mapstruct-processor"]),
        ('flavor = "jpa"', ["spring-boot-starter-data-jpa", "hibernate-community-dialects"]),
    ],
)
def test_the_build_must_have_what_each_group_of_a_module_needs(shop, option, artifacts):
    group = f'\n[groups.own]\ntables = ["product"]\noptions.{option}\n'
    shop.write("dbjavagenix.toml", shop.read("dbjavagenix.toml") + group)
    errors = " ".join(messages(shop.json("generate", "--all", expect=1)))
    assert all(each in errors for each in artifacts)
    shop.run("generate", "--all", "--fix-build")
    assert all(f"<artifactId>{each}<" in shop.read("pom.xml") for each in artifacts)
    assert shop.json("doctor")["findings"] == []


def test_doctor_fixes_the_build_once_and_the_fix_can_be_undone(shop):
    shop.run("generate", "--tables", "product")
    shop.replace("dbjavagenix.toml", "lombok = false", "lombok = true")
    shop.replace("dbjavagenix.toml", "mapstruct = false", "mapstruct = true")
    before = shop.snapshot()
    assert (
        "error: Lombok (org.projectlombok:lombok) is missing" in shop.run("doctor", expect=1).output
    )
    assert "lombok-mapstruct-binding" in shop.run("doctor", "--fix").stdout
    fixed = shop.snapshot()
    assert [path for path in fixed if fixed[path] != before.get(path)] == ["pom.xml"]
    shop.run("doctor", "--fix")
    assert shop.snapshot() == fixed
    shop.run("undo")
    assert shop.snapshot() == before


@pytest.mark.parametrize(("java", "severity", "code"), [(17, "warning", 0), (25, "error", 1)])
def test_lombok_on_the_class_path_alone_fails_from_java_23(shop, java, severity, code):
    shop.add_dependency("org.projectlombok:lombok")
    shop.replace("pom.xml", ">17<", f">{java}<")
    [message] = messages(shop.json("doctor", expect=code), severity)
    assert "not on the processor path" in message


@pytest.mark.parametrize(
    ("dependency", "severity", "fix"),
    [
        ("org.mybatis.spring.boot:mybatis-spring-boot-starter:2.3.1", "error", ":3.0.5"),
        ("com.baomidou:mybatis-plus-boot-starter:3.5.9", "error", "spring-boot3-starter"),
        ("org.springdoc:springdoc-openapi-starter-webmvc-ui:2.6.0", "warning", ":2.9.1"),
    ],
)
def test_a_version_that_does_not_fit_the_boot_line(shop, dependency, severity, fix):
    remove_dependency(shop, "mybatis-spring-boot-starter")
    shop.add_dependency(dependency)
    findings = shop.json("doctor", expect=1)["findings"]
    [finding] = [each for each in findings if "does not fit" in each["message"]]
    assert finding["severity"] == severity
    assert fix in finding["fix"]


def test_what_a_third_party_parent_may_bring_does_not_block(shop):
    remove_dependency(shop, "spring-boot-starter-validation")
    shop.replace("pom.xml", "org.springframework.boot<", "com.bigcorp<")
    shop.replace("pom.xml", "spring-boot-starter-parent", "corporate-parent")
    version = "<spring-boot.version>3.5.16</spring-boot.version>"
    shop.replace("pom.xml", "<properties>", f"<properties>{version}")
    warnings = messages(shop.json("generate", "--tables", "product"), "warning")
    assert any("validation" in each and "corporate-parent" in each for each in warnings)


def test_a_package_outside_the_component_scan(shop):
    flags = ("generate", "--all", "--package", "com.example.shopping")
    [message] = messages(shop.json(*flags, expect=1))
    assert "outside the component scan" in message
    shop.replace(APPLICATION, "\n@SpringBootApplication", SCAN_ALL)
    shop.run(*flags)


def test_an_interface_inside_a_mapper_scan(shop):
    shop.replace(APPLICATION, "public class", '@MapperScan("com.example.shop")\npublic class')
    [message] = messages(shop.json("doctor", expect=1))
    assert "@MapperScan covers com.example.shop.service" in message


@pytest.mark.parametrize(
    ("name", "header", "clash", "override"),
    [
        ("ProductController", "@RestController class", "bean name", 'class = "Item"'),
        ("Catalog", '@Service("productServiceImpl") class', "bean name", 'class = "Item"'),
        ("Product", "class", "MyBatis alias", 'class = "Item"'),
    ],
)
def test_a_clash_is_found_before_writing_and_its_fix_works(shop, name, header, clash, override):
    aliases = "mybatis.type-aliases-package=com.example.shop.entity,com.example.shop.old\n"
    shop.write("src/main/resources/application.properties", aliases)
    package = "old" if clash == "MyBatis alias" else "legacy"
    shop.add_class(package, name, header)
    before = shop.snapshot()
    [message] = messages(shop.json("generate", "--tables", "product", expect=1))
    assert f"{package}/{name}.java have the same {clash}" in message
    assert shop.snapshot() == before
    shop.write("dbjavagenix.toml", f"[table.product]\n{override}\n")
    shop.run("generate", "--tables", "product")


def test_a_route_that_the_project_already_serves(shop):
    shop.write(
        f"{JAVA}/Catalog.java",
        'package com.example.shop; @RestController @RequestMapping("/api") class Catalog {'
        '@GetMapping("products/{code}") String one() { return ""; } }',
    )
    [finding] = shop.json("generate", "--tables", "product", expect=1)["findings"]
    assert "same route: /api/products/{}" in finding["message"]
    assert 'route = "..."' in finding["fix"]


def test_doctor_finds_a_clash_with_code_that_is_already_generated(shop):
    shop.run("generate", "--tables", "product")
    shop.add_class("legacy", "ProductController", "@RestController class")
    [message] = messages(shop.json("doctor", expect=1))
    assert "bean name: productController" in message


def test_doctor_keeps_its_keys_outside_a_project(shop, tmp_path):
    (tmp_path / "empty").mkdir()
    failed = run("doctor", "--json", "--project", tmp_path / "empty", expect=1).stdout
    assert all(f'"{key}"' in failed for key in shop.json("doctor"))


def test_jpa_repositories_stay_out_of_the_projects_mapper_scan(shop):
    shop.replace(APPLICATION, "public class", '@MapperScan("com.example.**.mapper")\npublic class')
    shop.add_class("stock.mapper", "BinMapper", "interface")
    flags = ("generate", "--tables", "product", "--flavor", "jpa", "--fix-build", "--dry-run")
    paths = [file["path"] for file in shop.json(*flags)["files"]]
    assert f"{JAVA}/dao/ProductRepository.java" in paths
    shop.write("dbjavagenix.toml", '[options]\npackages.dao = "mapper"')
    [message] = messages(shop.json(*flags, expect=1))
    assert "@MapperScan covers com.example.shop.mapper" in message
