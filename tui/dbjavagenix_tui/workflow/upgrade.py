"""Keeps hand-written code compiling when a project from before repeated filters is upgraded."""

import re
from pathlib import PurePosixPath

from dbjavagenix_tui.changes.model import Manifest
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.store import base_path
from dbjavagenix_tui.project.model import Project

_READ = re.compile(r"\bfilter\.(\w+)")


def single_value_reader(project: Project, manifest: Manifest) -> str:
    """A file whose hand-written code takes a generated filter's members for single values."""
    filters = [path for path, each in manifest.files.items() if each.template == "filter.java.j2"]
    disk = Disk(project.root)
    if not filters or any(
        re.search("(List|Set)<", disk.text(base_path(path)) or "") for path in filters
    ):
        return ""
    names = "|".join(PurePosixPath(path).stem for path in filters)
    named = re.compile(rf"\b(?:{names})\b")
    for source in project.types:
        if named.search((project.root / source.path).read_text("utf-8", "replace")):
            return source.path
    for path in manifest.files:
        text, base = disk.text(path) or "", disk.text(base_path(path)) or ""
        # Counting tells an edit from a formatter's work, which only moves the same reads about.
        more_reads = len(_READ.findall(text)) > len(_READ.findall(base))
        if more_reads or len(named.findall(text)) > len(named.findall(base)):
            return path
    return ""
