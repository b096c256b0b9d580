"""Files as people really save them, broken files, and files past the limits."""

import pytest
from msgspec.structs import replace

from dbjavagenix_tui.errors import UserError
from tests.project.samples import (
    BOOT,
    RESOURCES,
    WEB,
    application,
    boot_parent,
    dependencies,
    pom,
    project_with,
    properties,
)

YAML = f"{RESOURCES}/application.yml"
PROPERTIES = f"{RESOURCES}/application-dev.properties"
COMMON = {
    YAML: "# 数据源\nspring:\n  profiles:\n    active: dev\n  datasource:\n    password: 密码\n",
    PROPERTIES: "spring.datasource.url = jdbc:mysql://db/shop\n# 开发\n",
    **application(),
}
BUILDS = {
    "maven": {"pom.xml": pom("shop", "<!-- 依赖 -->", boot_parent(), dependencies(WEB))},
    "gradle": {
        "build.gradle": f"plugins {{ // 插件\n  id '{BOOT}' version v\n}}\n"
        "dependencies {\n  api libs.web\n}\n",
        "gradle.properties": "v=3.5.16\n",
        "gradle/libs.versions.toml": f'[libraries]\nweb = "{WEB}"\n',
    },
}
SAVINGS = {
    "bom": lambda name, text: "\ufeff" + text,
    "crlf": lambda name, text: text.replace("\n", "\r\n"),
    "tabs": lambda name, text: (
        text.replace(": ", ":\t") if name == YAML else text.replace("  ", "\t")
    ),
    "no last line end": lambda name, text: text.rstrip("\n"),
    "empty lines": lambda name, text: "\n" + text.replace("\n", "\n\n"),
}


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("saving", SAVINGS)
def test_however_it_was_saved_the_project_is_the_same(tmp_path, build, saving):
    files = BUILDS[build] | COMMON
    clean = project_with(tmp_path / "clean", files)
    saved = {name: SAVINGS[saving](name, text).encode() for name, text in files.items()}
    assert replace(project_with(tmp_path / "a folder", saved), root=clean.root) == clean
    assert (clean.datasources[0].password, clean.module.dependencies[0].key) == ("密码", WEB)


@pytest.mark.parametrize("encoding", ["GBK", "ISO-8859-1", "windows-1252"])
def test_a_pom_in_ascii_may_declare_any_encoding_and_use_htmls_entities(tmp_path, encoding):
    text = pom("shop", "<name>a&nbsp;b</name>", boot_parent("3.4.2"))
    declared = f'<?xml version="1.0" encoding="{encoding}"?>\n{text}'
    assert project_with(tmp_path, {"pom.xml": declared}).boot_version == "3.4.2"


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("pom.xml", "<project>\n<a>\n</b></project>", 3),
        ("pom.xml", "<project>\n<<<<<<< HEAD\n</project>", 2),
        ("pom.xml", "<project>\n<!-- 依赖 --></project>".encode("gbk"), 2),
        ("pom.xml", "", 1),
        (YAML, "a:\n\tpassword: hunter2", 2),
        (YAML, "a: 1\nb: 2\n password: hunter2", 3),
        (YAML, "a: 1\nb: 2\na: 3", 3),
        (YAML, "a: 1\npassword: *hunter2", 2),
        (YAML, "a: 1\npassword: !hunter2!x", 2),
        (YAML, "a: 密\nb: \x00", 2),
        (YAML, "\nspring.datasource.password=hunter2", 2),
        (PROPERTIES, "a=1\\\n  2\npassword=C:\\users\\hunter2", 3),
        ("build.gradle", "plugins {}\ndependencies {\n  api 'x'\n", 2),
        ("build.gradle", "plugins {}\n\napi 'x\n", 3),
        ("build.gradle", "a {\n  b(c\n}", 2),
        ("build.gradle", "a {}\n}", 2),
        ("build.gradle", "plugins {}".encode("utf-16-le"), 1),
        ("gradle/libs.versions.toml", "[versions]\na = 1.2.3", 2),
    ],
)
def test_a_broken_file_is_named_with_its_line(tmp_path, name, text, line):
    build = {"build.gradle": ""} if name.endswith(".toml") else {}
    with pytest.raises(UserError, match=rf"Cannot read {name}: .*\bline {line}\b") as caught:
        project_with(tmp_path, {YAML: "spring.profiles.active: dev"} | build | {name: text})
    assert "hunter2" not in str(caught.value)


def tenfold(first, each):
    return [first, *(each(level) for level in range(1, 12))]


ALIASES = tenfold("a0: &a0 [x]", lambda n: f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]")
MERGES = tenfold(
    "a0: &a0 {x: 1}", lambda n: f"a{n}: &a{n} {{<<: [{', '.join([f'*a{n - 1}'] * 10)}]}}"
)
REPEATS = dict(tenfold(("a0", "x"), lambda n: (f"a{n}", f"${{a{n - 1}}}" * 10)))
LIMITS = {
    "large pom": ("pom.xml", pom("shop", " " * 5_300_000), "larger than 5 MB"),
    "large yaml": (YAML, "#" * 5_300_000, "larger than 5 MB"),
    "entity": ("pom.xml", '<!DOCTYPE p [<!ENTITY a "b">]><project/>', "declares an XML entity"),
    "aliases": (YAML, "\n".join(ALIASES), "100,000 nodes"),
    "merges": (YAML, "\n".join(MERGES), "100,000 nodes"),
    "own alias": (YAML, "a: &a [*a]", "100 levels"),
    "deep yaml": (YAML, "[" * 200_000, "(100 levels|nesting depth)"),
    "deep script": ("build.gradle", "a {" * 5000, "nested too deeply"),
    "properties": ("pom.xml", pom("shop", boot_parent(), properties(REPEATS)), "expand too far"),
    "deep placeholder": (
        YAML,
        "spring.datasource.url: " + "${" * 5000 + "}" * 5000,
        "expand too far",
    ),
}


@pytest.mark.parametrize("case", LIMITS)
def test_input_past_a_limit_is_refused(tmp_path, case):
    name, text, cause = LIMITS[case]
    with pytest.raises(UserError, match=f"Cannot read {name}: .*{cause}"):
        project_with(tmp_path, {name: text.encode()})
