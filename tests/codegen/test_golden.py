"""One small schema per flavor, kept as files so that a review shows what a template change does.

DBJAVAGENIX_REWRITE_GOLDEN=1 writes them anew.
"""

import os
import shutil
from pathlib import Path

import pytest

from dbjavagenix_tui.codegen.output.renderer import builtin_templates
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
        {"relations": True, "version_column": "version", "soft_delete_column": "deleted"},
    ),
}


@pytest.mark.parametrize("flavor", SETUPS)
def test_the_output_is_the_reviewed_one(schema_of, tmp_path, flavor):
    engine, boot, options = SETUPS[flavor]
    schema = schema_of((GOLDEN / f"{engine}.sql").read_text("utf-8"), engine)
    made = generate(schema, project=make_project(tmp_path, boot=boot), flavor=flavor, **options)
    files = dict(zip(made.names, made.files.values(), strict=True))
    if flavor != "mybatis":
        # The classes that all flavors share are kept once.
        files = {
            n: text for n, text in files.items() if f"support/{n}.j2" not in builtin_templates()
        }
    folder = GOLDEN / flavor
    if os.environ.get("DBJAVAGENIX_REWRITE_GOLDEN") == "1":
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for name, text in files.items():
            (folder / name).write_bytes(text.encode())
    assert sorted(files) == sorted(path.name for path in folder.iterdir())
    for name, text in files.items():
        assert text == (folder / name).read_text("utf-8"), name
