"""Makes and fills a Spring Boot project through the command line, as a user would."""

import json

import tomlkit

from tests.databases import PASSWORD
from tests.shop import run

PACKAGE = "com.acme.app"


def cli(*arguments, expect=0):
    """What the command printed. Another exit code than `expect` fails the test."""
    return run(*arguments, expect=expect, env={"DBJAVAGENIX_PASSWORD": PASSWORD}).stdout


def new_project(root, database, flavor="mybatis", boot="3.5", java=None):
    target = ["--boot", boot, "--flavor", flavor, *(["--java", java] if java else [])]
    bare = "--no-security", "--no-tests", "--no-wrapper"
    cli("new", root, "--package", PACKAGE, "--url", database.url, *target, *bare)
    return root


def configure(root, toml):
    """Lays some TOML over the project's recipe."""
    path = root / "dbjavagenix.toml"
    recipe = tomlkit.parse(path.read_text("utf-8")).unwrap()
    path.write_text(tomlkit.dumps(_overlay(recipe, tomlkit.parse(toml).unwrap())), "utf-8")


def generate(root, *flags):
    """The report of `generate --json`; without flags, for all tables."""
    flags = flags or ("--all", "--fix-build")
    return json.loads(cli("generate", "--project", root, *flags, "--json"))


def inspect(root):
    return json.loads(cli("inspect", "--project", root, "--json"))


def _overlay(below, above):
    if not (isinstance(below, dict) and isinstance(above, dict)):
        return above
    return below | {key: _overlay(below.get(key), value) for key, value in above.items()}
