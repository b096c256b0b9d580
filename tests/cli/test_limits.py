"""Input past a limit, or out of reach, ends in exit 2 and a sentence."""

import shutil

import pytest

import dbjavagenix_tui
from tests.shop import JAVA, run

DEEP = 100_000
RECIPE, MANIFEST = "dbjavagenix.toml", ".dbjavagenix/manifest.json"
PROPERTIES = "src/main/resources/application.properties"
TEMPLATES = ".dbjavagenix/templates"
CONTROLLER = "common/controller.java.j2"
PROFILE = "spring.config.activate.on-profile="
FILES = {
    "lists": (RECIPE, "tables = " + "[" * DEEP + "]" * DEEP, "100 levels"),
    "fewer lists": (RECIPE, "tables = " + "[" * 200 + "]" * 200, "100 levels"),
    "tables": (RECIPE, "a = " + "{a=" * DEEP + "1" + "}" * DEEP, "100 levels"),
    "key": (RECIPE, "a . 'b'." * DEEP + "a = 1", "100 levels"),
    "section": (RECIPE, "[" + '"a".' * DEEP + "a]", "100 levels"),
    "number": (RECIPE, "format = " + "9" * DEEP, "number in it is too long"),
    "manifest": (MANIFEST, '{"a":' + "[" * DEEP + "]" * DEEP + "}", "nested too deeply"),
    "profile": (PROPERTIES, f"#---\n{PROFILE}{'(' * 5000}a{')' * 5000}", "nested over 50"),
}
LOOP = "{% for a in range(99999) %}{% for b in range(99999) %}BODY{% endfor %}{% endfor %}"
DOUBLING = "{% set n = namespace(s='x') %}{% for a in range(99) %}{% set n.s = BODY %}{% endfor %}"
ENDLESS = {
    "loops": (LOOP.replace("BODY", ""), "loop turns and calls"),
    "output": (LOOP.replace("BODY", "x" * 5000), "20,000,000 characters"),
    "calls": ("{% macro m(n) %}{{ n and m(n-1) ~ m(n-1) }}{% endmacro %}{{ m(60) }}", "and calls"),
    "repeated": ("{{ 'x' * 10 ** 10 }}", "20,000,000 characters"),
    "joined": (DOUBLING.replace("BODY", "n.s ~ n.s"), "20,000,000 characters"),
    "added": (DOUBLING.replace("BODY", "n.s + n.s"), "20,000,000 characters"),
    "power": ("{{ 9 ** (9 ** 12) }}", "10,000 digits"),
    "squared": (DOUBLING.replace("'x'", "3").replace("BODY", "n.s * n.s"), "10,000 digits"),
}


def refusal(shop):
    before = shop.snapshot()
    said = shop.run("generate", "--tables", "product", expect=2).stderr
    assert shop.snapshot() == before
    return said


@pytest.mark.parametrize("case", FILES)
def test_a_file_that_is_nested_too_deeply(shop, case):
    path, text, cause = FILES[case]
    shop.write(path, text)
    assert cause in refusal(shop)


def test_a_manifest_that_is_too_large(shop):
    shop.write(MANIFEST, "")
    with (shop.root / MANIFEST).open("wb") as file:
        file.truncate(201 * 1024 * 1024)
    assert "larger than 200 MB" in shop.run("check", expect=2).stderr


def test_a_long_chain_of_imports(shop):
    for number in range(400):
        path = PROPERTIES.replace("application", str(number) if number else "application")
        shop.write(path, f"spring.config.import={number + 1}.properties")
    assert "more than 100 documents import" in refusal(shop)


def test_a_huge_source_file_is_passed_over_with_a_warning(shop):
    shop.write(f"{JAVA}/Huge.java", "class Huge {" + "int a;\n" * 1_600_000 + "}")
    assert "Huge.java is over 10 MB" in shop.run("doctor").stdout


@pytest.mark.parametrize("case", ENDLESS)
def test_a_template_without_end(shop, case, monkeypatch):
    template, cause = ENDLESS[case]
    if case == "calls":  # A million calls take seconds.
        monkeypatch.setattr("dbjavagenix_tui.codegen.output.template_limits._STEPS", 20_000)
    shop.write(f"{TEMPLATES}/{CONTROLLER}", template)
    said = refusal(shop)
    assert "controller.java.j2" in said
    assert cause in said


def test_a_path_template_without_end(shop):
    shop.write(f"{TEMPLATES}/note.j2", "text")
    shop.write(RECIPE, f'format = 1\n[[templates]]\ntemplate = "note.j2"\npath = "{LOOP}"\n')
    assert "loop turns and calls" in refusal(shop)


@pytest.mark.parametrize(
    ("link", "target"),
    [(TEMPLATES, "."), (f"{TEMPLATES}/common", "common"), (".dbjavagenix", "..")],
)
def test_templates_are_not_read_through_a_link(shop, tmp_path, link, target):
    outside = tmp_path / "outside/templates"
    (outside / "common").mkdir(parents=True)
    (outside / CONTROLLER).write_text("// hunter2")
    shutil.rmtree(shop.root / ".dbjavagenix", ignore_errors=True)
    (shop.root / link).parent.mkdir(parents=True, exist_ok=True)
    (shop.root / link).symlink_to((outside / target).resolve())
    result = shop.run("generate", "--tables", "product", "--dry-run", "--diff", expect=2)
    assert " link" in result.stderr
    assert "hunter2" not in result.output


@pytest.fixture
def nowhere(tmp_path, monkeypatch):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()


@pytest.mark.parametrize(
    "command",
    [
        *("check", "doctor", "generate", "undo", "inspect", "mcp", "--demo", ""),
        *("templates eject", "check --project .", "inspect --url shop.db"),
        "new shop --package a.b --url mysql://127.0.0.1/shop",
    ],
)
def test_a_deleted_working_folder_is_named(nowhere, command):
    assert "working folder has been deleted" in run(*command.split(), expect=2).stderr


def test_full_paths_need_no_working_folder(shop, nowhere):
    shop.run("generate", "--tables", "product", "--url", shop.root / "demo.db")
    with pytest.raises(dbjavagenix_tui.UserError, match="has been deleted"):
        dbjavagenix_tui.open_project()
