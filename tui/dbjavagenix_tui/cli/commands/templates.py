"""`templates eject`: copies built-in templates into the project."""

from collections.abc import Sequence

from dbjavagenix_tui.cli.options import Place
from dbjavagenix_tui.cli.output import show_paths
from dbjavagenix_tui.workflow.new_project.starters import eject_templates
from dbjavagenix_tui.workflow.workspace import require_root


def eject(place: Place, names: Sequence[str], as_json: bool) -> None:
    copied, kept = eject_templates(require_root(place.start), names)
    show_paths({"created": copied, "kept": kept}, as_json)
