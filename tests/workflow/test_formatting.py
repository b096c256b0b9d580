"""The build's formatter runs on request, undo survives it, and its check is no compile error."""

import pytest

from dbjavagenix_tui.workflow.build.format_checks import FormatWatch
from dbjavagenix_tui.workflow.workspace import open_workspace
from tests.shop import JAVA
from tests.ui.driving import using

ENTITY, OWN = f"{JAVA}/entity/Product.java", f"{JAVA}/own/Mine.java"
PLUGIN = """<plugins><plugin><groupId>io.spring.javaformat</groupId>
<artifactId>spring-javaformat-maven-plugin</artifactId><version>0.0.43</version>
<executions><execution><phase>validate</phase><goals><goal>validate</goal></goals></execution>
</executions></plugin>"""


@pytest.fixture
def shop(shop):
    shop.replace("pom.xml", "<plugins>", PLUGIN)
    shop.add_class("own", "Mine", "public   class")
    return shop


@pytest.fixture
def wrapped(shop):
    """Its wrapper stands for a formatter that changes one generated file and one other."""
    shop.write("mvnw", f"echo >> {ENTITY}; echo >> {OWN}\n")
    return shop


def sources(shop):
    return {path: data for path, data in shop.snapshot().items() if not path.startswith("target")}


@pytest.mark.java
def test_a_real_check_fails_as_format_and_passes_once_formatted(shop):
    before = sources(shop)
    build = shop.json("generate", "--tables", "product", "--verify", expect=1)["build"]
    assert (build["errors"], build["format"]["check"]) == ([], "spring-javaformat")
    assert {ENTITY, OWN} <= set(build["format"]["files"])
    report = shop.json("generate", "--format", "--verify")
    assert ENTITY in report["format"]["files"]
    assert shop.statuses("check") == {}
    shop.run("undo")
    after = sources(shop)
    assert after.keys() == before.keys()
    assert [path for path in sorted(after) if after[path] != before[path]] == (
        report["format"]["other_files"]
    )


def test_undo_restores_an_updated_file_exactly_and_names_the_others(wrapped):
    wrapped.run("generate", "--tables", "product")
    wrapped.sql("ALTER TABLE product ADD colour TEXT")
    before = wrapped.snapshot()
    said = wrapped.run("generate", "--format").stderr
    assert f"1 other file, which an undo leaves alone:\n    {OWN}" in said
    wrapped.run("undo")
    assert wrapped.snapshot() == before | {OWN: before[OWN] + b"\n"}


def test_an_edit_from_before_the_formatter_still_stops_an_undo(wrapped):
    wrapped.run("generate", "--tables", "product")
    wrapped.replace(ENTITY, "public class", "// Mine.\npublic class")
    wrapped.run("generate", "--format")
    assert "Product.java changed after the write" in wrapped.run("undo", expect=1).stderr


def test_a_failed_formatter_needs_attention_and_the_write_can_be_undone(shop):
    shop.write("mvnw", f"echo >> {ENTITY}; exit 1\n")
    before = shop.snapshot()
    assert not shop.json("generate", "--tables", "product", "--format", expect=1)["format"]["ok"]
    shop.run("undo")
    assert shop.snapshot() == before


def test_without_a_formatter_nothing_is_written(shop):
    shop.replace("pom.xml", PLUGIN, "<plugins>")
    before = shop.snapshot()
    assert "Cannot format" in shop.run("generate", "--all", "--format", expect=2).stderr
    assert shop.snapshot() == before


async def test_the_key_formats_and_a_failed_check_is_named(wrapped):
    async with using(wrapped.root) as user:
        await user.press("enter", "a", "4", "enter", "enter", "f")
        assert "The formatter changed 1 file of the write" in user.prose
        assert "Mine.java" in user.text
        failure = "[ERROR] Failed to execute goal a:spotless-maven-plugin:2:check"
        wrapped.write("mvnw", f"echo '{failure}'; echo '[ERROR] {OWN}'; exit 1\n")
        await user.press("b")
        assert "The format check of spotless fails in 1 file" in user.prose
        assert "does not compile" not in user.prose
        await user.press("u")
    assert not (wrapped.root / ENTITY).exists()


@pytest.mark.parametrize(
    ("check", "output"),
    [
        ("checkstyle", "[ERROR] FILE:[3,1] (a) B: c\nGOAL a.b:maven-checkstyle-plugin:3:check"),
        ("checkstyle", "[ant:checkstyle] [ERROR] ROOT/FILE:3: c\nTASK ':checkstyleMain'."),
        (
            "spotless",
            "GOAL a.b:spotless-maven-plugin:2:check\n[ERROR]   FILE\n[ERROR] +a.B;",
        ),
        ("spring-javaformat", "TASK ':app:checkFormatMain'.\n   * FILE"),
        ("prettier", "[ERROR] Incorrect: FILE\nGOAL a.b:prettier-maven-plugin:0.22:check"),
        ("fmt", "[ERROR] Non complying file: ROOT/FILE\nGOAL a.b:fmt-maven-plugin:2:check"),
        ("", "[ERROR] ROOT/FILE:[3,1] oops\nGOAL a.b:maven-compiler-plugin:3:compile"),
    ],
)
def test_a_check_is_known_by_the_goal_that_failed(shop, check, output):
    words = {"GOAL": "[ERROR] Failed to execute goal", "TASK": "Execution failed for task"}
    for word, text in (words | {"FILE": OWN, "ROOT": str(shop.root)}).items():
        output = output.replace(word, text)
    watch = FormatWatch(open_workspace(shop.root).project)
    for line in ("[WARNING] pom.xml is odd", "[INFO] --- next ---", *output.splitlines()):
        watch.read(line)
    assert (watch.check, watch.files) == (check, (OWN,) * bool(check))
