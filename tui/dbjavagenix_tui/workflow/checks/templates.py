"""Warns of an ejected template whose built-in one has changed since."""

from collections.abc import Iterator

from dbjavagenix_tui.codegen.output.template_sources import (
    builtin_templates,
    readable_templates,
    stamp_of,
    version_of,
)
from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.workflow.workspace import Workspace, unwritten_templates


def check_templates(workspace: Workspace) -> Iterator[Finding]:
    texts = readable_templates(workspace.root) | unwritten_templates(workspace.root)
    for own, text in texts.items():
        name, version = stamp_of(text) or ("", "")
        if name and version != (now := version_of(builtin_templates().get(name, ""))):
            yield Finding(
                Severity.WARNING,
                f"{OWN_TEMPLATES}/{own} is a copy of the built-in {name}, which has changed since.",
                "Move it away, eject it again and redo your edits. "
                f"To keep it as it is, put the version {now} in its first line.",
            )
