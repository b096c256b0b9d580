"""Runs a write or an undo in child processes, each hit by a fault at one file operation.

`python -m tests.changes.faults FOLDER ACTION FAULT` copies FOLDER/start to FOLDER/1, FOLDER/2 and
so on. The child for copy N is hit at its Nth operation, until a child is not hit at all.
A `kill` is SIGKILL, a `failure` is a full disk, and with `failures` all later operations fail too.
Each outcome is printed as a line of JSON.
"""

import errno
import itertools
import json
import os
import shutil
import signal
import sys
from pathlib import Path

import filelock  # noqa: F401  (loaded once here, and not in each child)
from msgspec.structs import replace

from dbjavagenix_tui.changes.model import Edit
from dbjavagenix_tui.changes.storage.journal import LOCAL
from dbjavagenix_tui.changes.storage.seal import seal
from dbjavagenix_tui.changes.write import recover, undo, write
from dbjavagenix_tui.errors import UserError
from tests.changes.project import PAGES, Project
from tests.changes.samples import BOOK

_CHANGING = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.chmod", "os.utime"}


def the_plan(project):
    """On a project with `book` and `shelf`: an edit, a merge, moves, removals and new files."""
    edits = [Edit("pom.xml", "build", "old", "new")]
    return project.plan(book=PAGES, tag=BOOK, names={"book": "Volume"}, edits=edits)


def _arm(number, fault):
    """Returns a list that is no longer empty once the fault has struck."""
    counter, struck = itertools.count(1), []
    real_write = os.write

    def strike(before=lambda: None):
        due = next(counter)
        if due == number or (due > number and fault == "failures"):
            struck.append(due)
            before()
            if fault == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def audit(event, arguments):
        if event in _CHANGING or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            strike()

    def torn_write(descriptor, data):
        strike(before=lambda: real_write(descriptor, data[: len(data) // 2]))
        return real_write(descriptor, data)

    sys.addaudithook(audit)
    os.write = torn_write
    return struck


def _child(project, action, plan, number, fault):
    struck = _arm(number, fault)
    error = ""
    try:
        {
            "write": lambda: write(plan),
            "undo": lambda: undo(project.root),
            "recover": lambda: recover(project.root),
        }[action]()
    except UserError as raised:
        error = str(raised)
    if struck:
        print(json.dumps({"copy": number, "error": error}), flush=True)
    os._exit(0 if struck else 3)


def main(folder, action, fault):
    plan = the_plan(Project(folder / "start")) if action == "write" else None
    for number in itertools.count(1):
        project = Project(shutil.copytree(folder / "start", folder / str(number)))
        if action == "recover":  # The copy stands for the project in which the write was killed.
            seal(project.root / LOCAL / "open")
        if (child := os.fork()) == 0:
            _child(project, action, plan and replace(plan, root=project.root), number, fault)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status == -signal.SIGKILL:
            print(json.dumps({"copy": number, "error": "killed"}), flush=True)
        elif status:
            sys.exit(0 if status == 3 else status)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
