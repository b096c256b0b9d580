"""Each file is read and written in the encoding that its format, or the build, states."""

import subprocess

import pytest

from tests.project.samples import (
    BOOT,
    RESOURCES,
    boot_parent,
    compiler,
    pom,
    project_with,
    properties,
)
from tests.shop import JAVA

ENTITY = f"{JAVA}/entity/Book.java"
WORDS = {"ISO-8859-1": "größe", "GBK": "价格", "Shift_JIS": "表示", "Cp1252": "œuvre"}


def state_encoding(shop, encoding):
    name = "project.build.sourceEncoding"
    shop.replace("pom.xml", "<properties>", f"<properties><{name}>{encoding}</{name}>")


def edit(path, old, new, encoding):
    text = path.read_bytes().decode(encoding)
    assert old in text
    path.write_bytes(text.replace(old, new, 1).encode(encoding))


@pytest.mark.parametrize(("encoding", "word"), WORDS.items())
def test_java_is_written_merged_and_undone_in_the_source_encoding(shop, encoding, word):
    state_encoding(shop, encoding)
    shop.sql(f'CREATE TABLE book (id INTEGER PRIMARY KEY, "a {word}" TEXT, "b 한😀" TEXT)')
    shop.run("generate", "--tables", "book")
    file = shop.root / ENTITY
    mapper = next((shop.root / RESOURCES).rglob("BookDao.xml"))
    assert f"a {word}" in mapper.read_text("utf-8")
    edit(file, "\n}\n", f"\n    // {word}\n    int mine;\n}}\n", encoding)
    edited = file.read_bytes()
    shop.run("check")
    shop.sql("ALTER TABLE book ADD COLUMN pages INT")
    assert shop.statuses("generate")["Book.java"] == "merge"
    merged = file.read_bytes().decode(encoding)
    assert f"// {word}\n" in merged
    assert "Integer pages" in merged
    shop.run("check")
    shop.run("undo")
    assert file.read_bytes() == edited


NAMES = """class Names {
    public static void main(String[] arguments) throws Exception {
        System.out.write({{ entity.table.name | java_string }}.getBytes("UTF-8"));
        System.out.flush();
    }
}"""
ODD = "größe 价格 ¥ 😀"


def generate_names(shop, template, path):
    shop.sql(f'CREATE TABLE "{ODD}" (id INTEGER PRIMARY KEY)')
    shop.write(".dbjavagenix/templates/names.j2", template + "\n")
    extra = f'[[templates]]\ntemplate = "names.j2"\npath = "{path}"\n'
    shop.write("dbjavagenix.toml", f'format = 1\ntables = ["{ODD}"]\n{extra}')
    shop.run("generate")
    shop.run("check")
    return shop.root / path


@pytest.mark.parametrize(
    ("encoding", "spelled"),
    [
        ("ISO-8859-1", r"größe \u4ef7\u683c ¥ \ud83d\ude00"),
        ("Shift_JIS", r"gr\u00f6\u00dfe 价格 \u00a5 \ud83d\ude00"),
    ],
)
def test_what_the_encoding_lacks_is_escaped(shop, encoding, spelled):
    state_encoding(shop, encoding)
    file = generate_names(shop, "// {{ entity.table.name }}", f"{JAVA}/Names.java")
    assert spelled in file.read_bytes().decode(encoding)


@pytest.mark.java
@pytest.mark.parametrize("encoding", WORDS)
def test_javac_reads_the_text_that_was_meant(shop, tmp_path, encoding):
    state_encoding(shop, encoding)
    file = generate_names(shop, NAMES, f"{JAVA}/Names.java")
    subprocess.run(["javac", "-encoding", encoding, "-d", tmp_path, file], check=True)
    assert subprocess.check_output(["java", "-cp", tmp_path, "Names"]).decode() == ODD


def test_a_generated_properties_file_is_ascii_and_keeps_the_bytes_of_an_edit(shop):
    template = "name={{ entity.table.name }}\n\n\ncolumns={{ entity.table.columns | length }}"
    file = generate_names(shop, template, f"{RESOURCES}/names.properties")
    assert file.read_bytes().startswith(rb"name=gr\u00f6\u00dfe")
    mine = b"# caf\xe9, caf\xc3\xa9\n"
    file.write_bytes(mine + file.read_bytes())
    shop.sql(f'ALTER TABLE "{ODD}" ADD COLUMN pages INT')
    shop.run("generate")
    assert file.read_bytes().startswith(mine)
    assert b"columns=2" in file.read_bytes()


@pytest.mark.parametrize(("encoding", "word"), [*WORDS.items(), ("UTF-16", "价格")])
def test_xml_is_repaired_and_merged_as_it_declares(shop, encoding, word):
    def declare(path):
        body = path.read_text("utf-8").partition("?>")[2]
        head = f"<?xml version='1.0' encoding='{encoding}'?>\n<!-- {word} -->"
        path.write_bytes((head + body).encode(encoding))
        return head

    shop.run("generate", "--tables", "product")
    mapper = next((shop.root / RESOURCES).rglob("ProductDao.xml"))
    head = declare(mapper)
    declare(shop.root / "pom.xml")
    shop.sql("ALTER TABLE product ADD COLUMN pages INT")
    shop.run("generate")
    shop.run("doctor", "--fix", "--flavor", "jpa")
    for path, added in ((mapper, "pages"), (shop.root / "pom.xml", "starter-data-jpa")):
        assert path.read_bytes().decode(encoding).startswith(head)
        assert added in path.read_bytes().decode(encoding)


def test_a_character_that_an_xml_file_cannot_hold_stops_the_write(shop):
    shop.run("generate", "--tables", "product")
    edit(next((shop.root / RESOURCES).rglob("ProductDao.xml")), "UTF-8", "ISO-8859-1", "ascii")
    shop.sql('ALTER TABLE product ADD COLUMN "价格" INT')
    before = shop.snapshot()
    assert "which ISO-8859-1 cannot hold" in shop.run("generate", expect=2).stderr
    assert shop.snapshot() == before


def test_properties_are_latin_1_and_yaml_follows_its_bom(tmp_path):
    files = {
        f"{RESOURCES}/application.yml": "spring.datasource.url: jdbc:mysql://db/价".encode(
            "utf-16"
        ),
        f"{RESOURCES}/application.properties": b"spring.datasource.password=caf\xe9\\u4ef7",
        f"{RESOURCES}/application-other.properties": b"# r\xe9glages \x85\n",
    }
    [found] = project_with(tmp_path, files).datasources
    assert (found.url, found.password) == ("jdbc:mysql://db/价", "café价")


def gradle(script):
    plugins = f"plugins {{ id '{BOOT}' version '3.5.16' }}\n"
    return {"build.gradle": plugins + script, "gradle.properties": b"# \xe9\nown=GBK"}


@pytest.mark.parametrize(
    "build",
    [
        {"pom.xml": pom("a", boot_parent(), properties({"project.build.sourceEncoding": "GBK"}))},
        {"pom.xml": pom("a", boot_parent(), compiler("<encoding>GBK</encoding>"))},
        gradle("compileJava.options.encoding = 'GBK'\ncompileTestJava.options.encoding = 'UTF-8'"),
        gradle("tasks.withType(JavaCompile).configureEach { options.encoding = own }"),
        gradle("[compileJava, compileTestJava]*.options*.encoding = 'GBK'"),
        gradle('tasks.named("compileJava") { options.encoding = "GBK" }'),
    ],
)
def test_hand_written_java_is_read_as_the_build_states(tmp_path, build):
    source = '@RestController @RequestMapping("/价格") class Old { @GetMapping void f() {} }'
    project = project_with(tmp_path, build | {"src/main/java/Old.java": source.encode("gbk")})
    assert [each.routes for each in project.types if each.name == "Old"] == [("/价格",)]
    assert project.warnings == ()


def test_an_unknown_encoding_is_named(shop):
    state_encoding(shop, "hex")
    assert "pom.xml: it names the encoding hex" in shop.run("doctor", expect=2).stderr
