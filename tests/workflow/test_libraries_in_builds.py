"""Old lines of Spring Boot, Swagger 2, and libraries that others bring."""

import pytest

from tests.shop import JAVA, Shop, run
from tests.workflow.test_validation import messages, remove_dependency

NEW = ("--package", "org.acme", "--url", "mysql://app@127.0.0.1/shop")


def depend_on(shop, group, artifact):
    tags = f"<groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>1</version>"
    shop.replace("pom.xml", "</dependencies>", f"<dependency>{tags}</dependency></dependencies>")


@pytest.mark.parametrize(
    ("boot", "version", "driver"),
    [
        ("2.3", "2.3.12.RELEASE", "mysql-connector-java"),
        ("2.3.4", "2.3.4.RELEASE", "mysql-connector-java"),
        ("2.6", "2.6.15", "mysql-connector-java"),
        ("2", "2.7.18", "mysql-connector-j"),
    ],
)
def test_a_new_project_has_the_names_of_its_line(tmp_path, boot, version, driver):
    run("new", tmp_path / "app", *NEW, "--boot", boot)
    shop = Shop(tmp_path / "app")
    assert f">{version}<" in shop.read("pom.xml")
    assert f">{driver}<" in shop.read("pom.xml")
    assert shop.json("doctor")["findings"] == []


@pytest.mark.parametrize(
    ("boot", "words"), [("2.3", ["Java 17", "records"]), ("2.4", ["records"]), ("2.5", [])]
)
def test_java_17_on_an_old_line_is_warned_of(tmp_path, boot, words):
    run("new", tmp_path / "new", *NEW, "--boot", boot, "--java", "17", expect=2 if words else 0)
    run("new", tmp_path / "app", *NEW, "--boot", boot)
    shop = Shop(tmp_path / "app")
    shop.replace("pom.xml", ">1.8<", ">17<")
    warnings = messages(shop.json("doctor"), "warning")
    assert all(word in warning for word, warning in zip(words, warnings, strict=True))


@pytest.mark.parametrize(("version", "count"), [("3.3.2", 1), ("3.4.0", 0)])
def test_a_mybatis_plus_that_fails_on_a_current_jdk_is_warned_of(tmp_path, version, count):
    run("new", tmp_path / "app", *NEW, "--boot", "2.3", "--flavor", "mybatis-plus")
    shop = Shop(tmp_path / "app")
    shop.replace("pom.xml", ">3.5.16<", f">{version}<")
    assert ["JDK 15" in each for each in messages(shop.json("doctor"), "warning")] == [True] * count


def test_swagger_2_needs_a_library_of_its_own(shop):
    shop.replace("dbjavagenix.toml", "[options]", "[options]\nswagger2 = true")
    [message] = messages(shop.json("doctor", expect=1))
    assert "io.swagger:swagger-annotations" in message
    depend_on(shop, "io.springfox", "springfox-boot-starter")
    assert shop.json("doctor")["findings"] == []


def test_an_import_shows_that_another_library_brings_the_validation_api(shop):
    remove_dependency(shop, "spring-boot-starter-validation")
    depend_on(shop, "org.acme", "platform")
    assert "validation starter" in messages(shop.json("doctor", expect=1))[0]

    shop.write(
        f"{JAVA}/Login.java",
        "package com.example.shop;\nimport jakarta.validation.constraints.NotNull;\n"
        "class Login { @NotNull String name; }\n",
    )
    [warning] = messages(shop.json("doctor"), "warning")
    assert "Login.java" in warning
    assert "no request is validated" in warning

    remove_dependency(shop, "platform")
    assert "validation starter" in messages(shop.json("doctor", expect=1))[0]
