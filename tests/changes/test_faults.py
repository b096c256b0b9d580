"""A kill or a failure at every file operation leaves the old state or the new one."""

import json
import os
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from dbjavagenix_tui.changes.write import can_undo, recover, undo, write
from dbjavagenix_tui.errors import UserError
from tests.changes.faults import the_plan
from tests.changes.project import ENTITY, METHOD, PAGES, Project, statuses
from tests.changes.samples import BOOK
from tests.processes import bound_by_permissions

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
REPOSITORY = Path(__file__).parents[2]


def struck(folder, action, fault):
    """Each copy of the project that the fault hit, with the error that the run gave."""
    command = [sys.executable, "-m", "tests.changes.faults", folder, action, fault]
    run = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    outcomes = [json.loads(line) for line in run.stdout.splitlines()]
    assert len(outcomes) > 15
    return [(Project(folder / str(each["copy"])), each["error"]) for each in outcomes]


def written_copy(start):
    copy = Project(shutil.copytree(start.root, start.root.with_name("whole")))
    write(the_plan(copy))
    return copy


@pytest.fixture
def start(tmp_path):
    project = Project(tmp_path / "start")
    project.put("pom.xml", "old")
    project.generate(book=BOOK, shelf=BOOK)
    project.edit(ENTITY, *METHOD)
    return project


def killed_midway(project, files):
    """Leaves the project as a kill does once the write has got through so many files."""
    plan = project.plan(book=PAGES, shelf=BOOK, tag=BOOK)
    if (child := os.fork()) == 0:
        write(plan, lambda done, _: done >= files and os._exit(0))
        os._exit(1)
    assert os.waitpid(child, 0)[1] == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("action", "fault"), [*product(["write", "undo"], ["kill", "failure"]), ("write", "failures")]
)
def test_the_next_run_finds_the_old_state_or_the_new(start, tmp_path, action, fault):
    old, new = start.state(), written_copy(start).state()
    if action == "undo":
        write(the_plan(start))
        old, new = new, old
    endings = set()
    for project, error in struck(tmp_path, action, fault):
        if fault == "failure" and error:
            assert project.state() == old
            assert "No space left on device" in error
        message = recover(project.root) or ""
        finished = "finished" in message or not error or (not message and project.state() == new)
        assert project.state() == (new if finished else old), (project.root, error, message)
        assert not finished or "rolled back" not in message
        assert recover(project.root) is None
        endings.add(finished)
        # The undo on record belongs to the state that is there.
        assert can_undo(project.root) != (finished and action == "undo")
        if fault == "kill" and finished == (action == "write"):
            undo(project.root)
            assert project.state() == (old if finished else new)
    assert endings == {True, False}


def test_a_failed_first_write_leaves_no_trace(tmp_path):
    start = Project(tmp_path / "start")
    start.put("pom.xml", "old")
    for project, error in struck(tmp_path, "write", "failure"):
        if error:
            assert project.state(local=True) == start.state(local=True), (project.root, error)


def test_a_recovery_that_is_killed_can_be_run_again(start, tmp_path):
    old = start.state()
    killed_midway(start, files=4)
    for project, _ in struck(tmp_path, "recover", "kill"):
        recover(project.root)
        assert project.state() == old


def test_an_edit_made_after_the_kill_is_kept(start):
    killed_midway(start, files=4)
    with pytest.raises(UserError, match="half written"):
        start.plan(book=PAGES)
    for path in (ENTITY, "src/Tag.java"):
        start.edit(path, "    @Override", "    int later;\n\n    @Override")
    mine = start.read(ENTITY)
    assert recover(start.root) == (
        f"An interrupted write was rolled back. Edited since, and left as they are: {ENTITY}, "
        "src/Tag.java."
    )
    found = statuses(start.plan(book=PAGES, shelf=BOOK, tag=BOOK))
    assert (found[ENTITY], found["src/Tag.java"]) == ("unchanged", "foreign")
    assert start.read(ENTITY) == mine


@pytest.mark.parametrize("folder", [".", "src"])
def test_a_read_only_folder_is_named_and_nothing_changes(empty, folder):
    (empty.root / "src").mkdir()
    script = (
        f"from tests.changes.project import *\nProject({str(empty.root)!r}).generate(book=BOOK)"
    )
    command = bound_by_permissions(sys.executable, "-c", script)
    (empty.root / folder).chmod(0o555)
    run = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True)
    (empty.root / folder).chmod(0o755)
    assert "UserError: Cannot write" in run.stderr
    assert "Permission denied" in run.stderr
    assert empty.state(local=True) == {"src": None}
