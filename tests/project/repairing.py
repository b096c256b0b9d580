"""Repairs a project on disk, checking what must hold for every repair."""

from dbjavagenix_tui.project.read import read_project
from dbjavagenix_tui.project.repair import repair_build


def repaired(project, dependencies=(), processors=()):
    """The new text, and the target module as it then reads."""
    repair = repair_build(project, project.target, dependencies, processors)
    assert repair.text is not None, repair.reason
    path = project.root / repair.path
    assert path.read_bytes().decode("utf-8-sig") == repair.before
    remaining = iter(repair.text)
    assert all(character in remaining for character in repair.before), "something was removed"

    path.write_bytes(repair.text.encode())
    after = read_project(project.root, project.module.name, project.target.name)
    assert {each.key for each in dependencies} <= {each.key for each in after.target.dependencies}
    assert {each.key for each in processors} <= {each.key for each in after.target.processors or ()}
    again = repair_build(after, after.target, dependencies, processors)
    assert (again.text, again.snippet) == (repair.text, "")
    return repair.text, after.target


def refused(project, dependencies=(), processors=()):
    repair = repair_build(project, project.target, dependencies, processors)
    assert repair.text is None
    assert all(each.artifact in repair.snippet for each in (*dependencies, *processors))
    return repair.reason
