"""Holds the word lists against H2 and JSqlParser, by using every keyword as a bare name."""

import itertools
import re
import subprocess
import zipfile
from pathlib import Path

import pytest

from dbjavagenix_tui.codegen.engines.sql_words import needs_quotes
from dbjavagenix_tui.schema.model import Engine
from tests.codegen.test_sql_words import (
    ON_CONFLICT,
    ON_DUPLICATE_KEY,
    failing,
    script,
    with_common_words,
)
from tests.java.maven import SHORT_LIVED_JVM, jdk_home, mvn

# What Spring Boot 2.7 to 4.2 manage, and what MyBatis-Plus 3.5.5 to 3.5.16 depend on.
H2_VERSIONS = ("2.1.214", "2.2.224", "2.3.232", "2.4.240", "2.5.252")
PARSER_VERSIONS = ("4.6", "4.9", "5.0", "5.1", "5.2")
H2_MODES = ("REGULAR", "MySQL", "PostgreSQL")
# The other combinations add no word to the lists, and run only in the matrix.
_QUICK = {
    ("2.1.214", "MySQL"),
    ("2.5.252", "REGULAR"),
    ("2.5.252", "PostgreSQL"),
    ("4.6",),
    ("4.9",),
    ("5.1",),
    ("5.2",),
}

_POM = """\
<project><modelVersion>4.0.0</modelVersion>
  <groupId>test</groupId><artifactId>jars</artifactId><version>1</version>
  <build><plugins><plugin><artifactId>maven-dependency-plugin</artifactId><configuration>
    <outputDirectory>.</outputDirectory><artifactItems>%s</artifactItems>
  </configuration></plugin></plugins></build>
</project>"""
_ITEM = """\
<artifactItem><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></artifactItem>
"""
_KEYWORD_CLASSES = re.compile(
    r"org/h2/(command/(Parser|Token)\w*|util/ParserUtil)\.class"
    r"|net/sf/jsqlparser/parser/(CCJSqlParserConstants|ParserKeywordsUtils)\.class"
)
# A string in a class file's constant pool: a tag, its length in two bytes, and its text.
_CONSTANT = re.compile(rb'\x01\x00[\x01-\x30]"?([A-Z_][A-Z0-9_]*)"?(?=[\x00-\x14])')


@pytest.fixture(scope="module")
def jars(tmp_path_factory):
    """A folder with the jars, and the compiled programs that try statements on them."""
    folder = tmp_path_factory.mktemp("jars")
    items = [_ITEM % ("com.h2database", "h2", version) for version in H2_VERSIONS]
    items += [_ITEM % ("com.github.jsqlparser", "jsqlparser", v) for v in PARSER_VERSIONS]
    (folder / "pom.xml").write_text(_POM % "".join(items))
    mvn(folder, "dependency:copy")
    sources = (Path(__file__).parent / "sql_words").glob("*.java")
    oldest = folder / f"jsqlparser-{PARSER_VERSIONS[0]}.jar"
    subprocess.run([jdk_home() / "bin/javac", "-cp", oldest, "-d", folder, *sources], check=True)
    return folder


def keywords_in(jar):
    with zipfile.ZipFile(jar) as archive:
        classes = [archive.read(n) for n in archive.namelist() if _KEYWORD_CLASSES.fullmatch(n)]
    words = {word.decode() for code in classes for word in _CONSTANT.findall(code)}
    return {word.removeprefix("K_") for word in words}


def bare_names(jar):
    """Each `(word, is a table)` that is left bare on some engine."""
    keywords = keywords_in(jar)
    assert len(keywords) > 300
    return [
        (word, table)
        for word in with_common_words(keywords)
        for table in (False, True)
        if not all(needs_quotes(engine, word, table) for engine in Engine)
    ]


def answers(jar, statements, *program):
    done = subprocess.run(
        [jdk_home() / "bin/java", *SHORT_LIVED_JVM, "-cp", f"{jar}:{jar.parent}", *program],
        input="\n".join(statements),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return done.stdout.splitlines()


def refused_by_h2(jar, mode, names):
    upsert = ON_DUPLICATE_KEY if mode == "MySQL" else ({}, {})
    scripts = {
        (word, table): script(word, f'"{word.upper()}"', table, upsert, schema="public")
        for word, table in names
    }
    url = f"jdbc:h2:mem:;MODE={mode}"
    return failing(lambda statements: answers(jar, statements, "H2Answers", url), scripts)


def refused_by_parser(jar, names):
    """The tenant plugin must find the table, and sends on what the parser writes back."""
    upserts = [{**ours, **more} for ours, more in zip(ON_CONFLICT, ON_DUPLICATE_KEY, strict=True)]
    scripts = {}
    for name, table in names:
        scripts[name, table] = []
        for sql, _ in script(name, "", table, upserts, schema="s1")[1:-1]:
            sql = re.sub(r"\b\d\d\b|'4'", "?", sql)
            found = (f"s1.{name}" if "s1." in sql else name) if table else "t1"
            scripts[name, table].append((sql, _squeezed(f"{found}:{sql}")))
    return failing(lambda sql: map(_squeezed, answers(jar, sql, "ParserAnswers")), scripts)


def _squeezed(sql):
    return sql.replace(" ", "").lower()


def _combinations(*axes):
    return [
        pytest.param(*values, marks=pytest.mark.java if values in _QUICK else pytest.mark.matrix)
        for values in itertools.product(*axes)
    ]


@pytest.mark.parametrize(("version", "mode"), _combinations(H2_VERSIONS, H2_MODES))
def test_every_keyword_left_bare_works_bare_on_h2(jars, version, mode):
    jar = jars / f"h2-{version}.jar"
    known = {("select", True), ("rownum", False)}
    assert refused_by_h2(jar, mode, [*bare_names(jar), *known]) == known


@pytest.mark.parametrize("version", _combinations(PARSER_VERSIONS))
def test_jsqlparser_reads_every_keyword_left_bare_and_any_in_quotes(jars, version):
    jar = jars / f"jsqlparser-{version}.jar"
    known = {("select", True), ("select", False)}
    quoted = [
        (f"{mark}{word}{mark}", table)
        for word in ("order", "select", "user", "value")
        for mark in '"`'
        for table in (False, True)
    ]
    assert refused_by_parser(jar, [*bare_names(jar), *quoted, *known]) == known
