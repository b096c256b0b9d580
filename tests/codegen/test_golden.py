"""One small schema per flavor, kept as files so that a review shows what a template change does.

DBJAVAGENIX_REWRITE_GOLDEN=1 writes them anew.
"""

import os
import shutil
from pathlib import Path

import pytest

from dbjavagenix_tui.codegen.output.template_sources import builtin_templates
from tests.codegen.generating import generate, make_project

GOLDEN = Path(__file__).parent / "golden"

# Engine, Boot line and options, spread so that each template's main branches show somewhere.
SETUPS = {
    "mybatis": ("postgresql", "3.5", {"version_column": "version"}),
    "mybatis-plus": (
        "mariadb",
        "4.0",
        {"lombok": True, "mapstruct": True, "openapi": True, "ids_as_strings": True},
    ),
    "mybatis-plus-mixed": ("sqlite", "2.7", {"soft_delete_column": "deleted", "lombok": True}),
    "jpa": (
        "postgresql",
        "3.5",
        {"version_column": "version", "soft_delete_column": "deleted"},
    ),
}


@pytest.mark.parametrize("flavor", SETUPS)
def test_the_output_is_the_reviewed_one(schema_of, tmp_path, flavor):
    engine, boot, options = SETUPS[flavor]
    schema = schema_of((GOLDEN / f"{engine}.sql").read_text("utf-8"), engine)
    made = generate(schema, project=make_project(tmp_path, boot=boot), flavor=flavor, **options)
    files = made.files
    if flavor != "mybatis":
        # The classes that all flavors share are kept once.
        common = (s for s in made.specs if f"support/{s.template}" in builtin_templates())
        files = {path: files[path] for path in files.keys() - {spec.path for spec in common}}
    _expect(GOLDEN / flavor, files)


@pytest.mark.parametrize("flavor", ["mybatis", "mybatis-plus", "jpa"])
def test_the_output_with_relations_is_the_reviewed_one(schema_of, flavor):
    """A file that is the same as on MyBatis is kept once."""
    schema = schema_of((GOLDEN / "relations.sql").read_text("utf-8"), "postgresql")
    recipe = (GOLDEN / "relations.toml").read_text("utf-8")
    files = generate(schema, recipe, flavor=flavor).files
    if flavor != "mybatis":
        files = dict(files.items() - generate(schema, recipe).files.items())
    _expect(GOLDEN / f"relations-{flavor}", files)


def test_the_generated_tests_are_the_reviewed_ones(schema_of):
    schema = schema_of((GOLDEN / "relations.sql").read_text("utf-8"), "postgresql")
    recipe = (GOLDEN / "relations.toml").read_text("utf-8")
    files = generate(schema, recipe, layers=["test"]).files
    _expect(GOLDEN / "tests", {p: text for p, text in files.items() if p.startswith("src/test/")})


def _expect(folder, files):
    if os.environ.get("DBJAVAGENIX_REWRITE_GOLDEN") == "1":
        shutil.rmtree(folder, ignore_errors=True)
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(text.encode())
    kept = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    assert sorted(files) == sorted(kept)
    for path, text in files.items():
        assert text.encode() == (folder / path).read_bytes(), path
