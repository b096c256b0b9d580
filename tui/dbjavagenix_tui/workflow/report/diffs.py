"""A Change as a unified diff."""

import difflib
import re

from dbjavagenix_tui.changes.model import Change, Plan, Status

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def unified_diff(change: Change) -> str:
    """From the disk to the result; empty if there is no difference."""
    old = "/dev/null" if change.disk is None else f"a/{change.moved_from or change.path}"
    new = "/dev/null" if change.result is None else f"b/{change.path}"
    lines = difflib.unified_diff(
        _LINE.findall(change.disk or ""), _LINE.findall(change.result or ""), old, new
    )
    text = "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )
    return text or (f"--- {old}\n+++ {new}\n" if change.moved_from else "")


def unified_diffs(plan: Plan) -> list[str]:
    return [unified_diff(each) for each in plan.changes if each.status is not Status.UNCHANGED]
