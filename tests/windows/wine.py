"""Runs the tests under Windows Python in Wine.

`python -m tests.windows.wine install FOLDER` puts that Python and the dependencies in a folder.
`python -m tests.windows.wine test FOLDER [ARGUMENT]...` runs pytest with it.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
# 3.12 needs a call that Wine 8 lacks.
PYTHON = "3.11"
TEST_TOOLS = ("httpx", "hypothesis", "pytest", "pytest-asyncio", "pytest-xdist")
# pip reads markers for the system that it runs on, so it would leave these out.
WINDOWS_ONLY = ("colorama", "pywin32-ctypes", "tzdata")


def install(folder):
    pyproject = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
    packages = folder / "Lib/site-packages"
    shutil.rmtree(folder, ignore_errors=True)
    create = ["micromamba", "create", "-q", "-y", "-p", folder, "-c", "conda-forge"]
    subprocess.run(
        [*create, "--platform", "win-64", f"python={PYTHON}"],
        env=os.environ | {"CONDA_OVERRIDE_WIN": "10"},
        check=True,
    )
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--upgrade"]
    pip += ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
    pip += ["--constraint", CHECKOUT / "constraints.txt", "--target", packages]
    wanted = (*pyproject["project"]["dependencies"], *TEST_TOOLS, *WINDOWS_ONLY)
    subprocess.run([*pip, *wanted], check=True)
    for package, source in pyproject["tool"]["setuptools"]["package-dir"].items():
        (packages / package).symlink_to(os.path.relpath(CHECKOUT / source, packages))


def test(folder, *arguments):
    """In a Wine prefix of its own, whose processes end with the run."""
    with tempfile.TemporaryDirectory(prefix="dbjavagenix-wine-") as prefix:
        environment = os.environ | {
            "WINEPREFIX": prefix,
            "WINEDEBUG": "-all",
            # No offer to download Mono or Gecko, no entries in the user's menus, no game devices.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winebus.sys=",
            "LC_ALL": "C.UTF-8",
            # The bytecode of tests holds their paths, which differ from those on Linux.
            "PYTHONPYCACHEPREFIX": f"Z:{folder}/bytecode",
            "PYTHONUNBUFFERED": "1",
        }
        for name in ("DISPLAY", "WAYLAND_DISPLAY"):
            environment.pop(name, None)
        try:
            subprocess.run(["wineserver", "-p60"], env=environment, check=True)
            pytest = [folder / "python.exe", "-m", "pytest", "-p", "no:cacheprovider"]
            return _wine(environment, "winecfg", "-v", "win10") or _wine(
                environment, *pytest, *arguments
            )
        finally:
            for flag in ("--kill", "--wait"):
                subprocess.run(["wineserver", flag], env=environment)


def _wine(environment, *command):
    """Windows Python starts only if its output is a pipe."""
    relay = subprocess.Popen(["cat"], stdin=subprocess.PIPE)
    with relay.stdin as pipe:
        return subprocess.call(
            ["wine", *command], env=environment, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe
        )


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    action, place, *rest = sys.argv[1:]
    sys.exit({"install": install, "test": test}[action](Path(place).resolve(), *rest))
