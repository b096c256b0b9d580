"""Running the program as a process of its own."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.windows.left_out import NO_PERMISSIONS
from tests.windows.selection import skip_if


def bound_by_permissions(*command):
    """Root may write anywhere, unless it gives up that right."""
    skip_if(NO_PERMISSIONS)
    if os.geteuid() != 0:
        return list(command)
    if not shutil.which("setpriv"):
        pytest.skip("root may write anywhere: install util-linux for setpriv")
    return ["setpriv", "--bounding-set=-dac_override", *command]


def imported_by(*arguments):
    """The packages that one command loads."""
    command = [sys.executable, "-X", "importtime", "-m", "dbjavagenix_tui", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    lines = (line for line in done.stderr.splitlines() if line.startswith("import time:"))
    return {line.rpartition("|")[2].strip().split(".")[0] for line in lines}
