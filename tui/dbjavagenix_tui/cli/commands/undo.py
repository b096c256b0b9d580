"""`undo`: takes back the last write."""

from dbjavagenix_tui.cli.options import Place
from dbjavagenix_tui.cli.output import show_paths, tell
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.workflow.report.reports import undo_report
from dbjavagenix_tui.workflow.run import undo_write


def undo(place: Place, as_json: bool) -> None:
    undone = undo_write(place.start)
    report = undo_report(undone)
    show_paths(report, as_json)
    files = counted(sum(map(len, report.values())), "file")
    tell(undone.recovery or f"Took back the last write: {files}.", "green")
