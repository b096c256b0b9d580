"""An application in Kotlin gets Java, in a folder that its build compiles."""

import pytest

from tests.shop import JAVA

SOURCES = "<sourceDirectory>${project.basedir}/src/main/kotlin</sourceDirectory>"
JAVAC = """<plugins><plugin><artifactId>maven-compiler-plugin</artifactId><executions>
<execution><id>default-compile</id><phase>none</phase></execution>%s</executions></plugin>"""
LATER = "<execution><id>java</id><goals><goal>compile</goal></goals></execution>"


@pytest.fixture
def kotlin(shop):
    next((shop.root / JAVA).glob("*Application.java")).unlink()
    source = """package com.example.shop
import org.springframework.boot.autoconfigure.SpringBootApplication

@SpringBootApplication
class ShopApplication
"""
    shop.write("src/main/kotlin/com/example/shop/ShopApplication.kt", source)
    return shop


@pytest.mark.parametrize(("stated", "folder"), [("", "java"), (SOURCES, "kotlin")])
def test_the_preview_says_where_the_java_goes(stated, folder, kotlin):
    kotlin.replace("pom.xml", "<build>", f"<build>{stated}")
    result = kotlin.run("generate", "--tables=product", "--dry-run")
    assert "in Kotlin, and the generated code is Java" in result.stderr
    assert f"src/main/{folder}/com/example/shop/entity/Product.java" in result.output


@pytest.mark.parametrize(("execution", "status"), [("", 1), (LATER, 0)])
def test_a_build_that_runs_no_javac_stops_the_write(execution, status, kotlin):
    kotlin.replace("pom.xml", "<plugins>", JAVAC % execution)
    result = kotlin.run("generate", "--tables=product", expect=status)
    assert ("compiles no Java" in result.stderr) == bool(status)
    assert (kotlin.root / JAVA / "entity/Product.java").exists() != bool(status)
