"""The program as users install it: away from the checkout, with only what was packaged."""

import os
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
PACKAGED = {"tui/dbjavagenix_tui": "dbjavagenix_tui", "templates": "dbjavagenix_templates"}


def files(folder):
    found = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder) for path in found if path.is_file()}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("installed")
    for folder in PACKAGED:
        shutil.copytree(CHECKOUT / folder, source / folder)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, source)
    install = ["install", "-q", "--no-deps", "--no-compile", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *install, "--target", target, source], check=True)
    return target


@pytest.mark.slow
def test_the_wheel_holds_every_file_and_generates_from_the_demo(installed, tmp_path):
    for folder, package in PACKAGED.items():
        assert files(installed / package) == files(CHECKOUT / folder)
    # -S keeps the editable install of the checkout out of reach.
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(installed), *site.getsitepackages()])
    }
    for arguments, code in (
        (["--demo"], 2),
        (["generate", "--all", "--project", "dbjavagenix-demo"], 0),
    ):
        command = [sys.executable, "-S", "-m", "dbjavagenix_tui", *arguments]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == code, done.stderr
    assert list(tmp_path.rglob("SysUserController.java"))
