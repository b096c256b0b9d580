"""The hand-written file that a file in a house style was modelled on."""

from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.line_ends import plain
from dbjavagenix_tui.workflow.plan.draft import Draft


def origins_of(draft: Draft) -> dict[str, tuple[str, str]]:
    """By a generated file's path: that file's path and its text, if it is still there."""
    files = [file for each in draft.context.entities if each.house for file in each.house.files]
    disk = Disk(draft.workspace.root)
    texts = {path: disk.text(path) for path in {each.source for each in files if each.source}}
    return {e.path: (e.source, plain(text)) for e in files if (text := texts.get(e.source))}
