"""Any choice of layers compiles."""

import shutil

import pytest

from tests.java import maven, project
from tests.java.cells import FLAVORS

LAYERS = ("entity", "dao", "mapper", "dto", "service")

SCHEMA = """
CREATE TYPE side AS ENUM ('bid', 'ask');
CREATE TABLE "Quote" (ref uuid, side side, terms jsonb, tags text[], PRIMARY KEY (ref, side));
"""


@pytest.mark.java
@pytest.mark.parametrize("flavor", FLAVORS)
def test_each_layer_compiles_with_only_what_it_brings(flavor, make_database, tmp_path):
    blank = project.new_project(tmp_path / "blank", make_database("postgresql", SCHEMA), flavor)
    together = shutil.copytree(blank, tmp_path / "together")
    for layer in LAYERS:
        root = shutil.copytree(blank, tmp_path / layer)
        # A package each, so that one build judges them all and none can lean on another.
        package = f"{project.PACKAGE}.only{layer}"
        project.configure(root, f"[options]\nlayers = ['{layer}']\npackage = '{package}'")

        layers = {each["layer"] for each in project.generate(root)["files"]}

        assert layer in layers
        assert "controller" not in layers
        shutil.copytree(root / "src", together / "src", dirs_exist_ok=True)
    maven.build(together)
