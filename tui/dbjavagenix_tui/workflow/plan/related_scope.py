"""Widens a run on a few tables along the relations of their APIs, as far as code changes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import PurePosixPath

from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.store import base_text, written_words
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.codegen.output.files import FileSpec
from dbjavagenix_tui.workflow.plan.outputs import renderer_for
from dbjavagenix_tui.workflow.workspace import Workspace


def with_related(
    workspace: Workspace, context: Context, files: Sequence[FileSpec], scope: frozenset[str]
) -> frozenset[str]:
    """One table's service calls another's methods. Where both change, they are written together."""
    disk, renderer = Disk(workspace.root), renderer_for(workspace, context)
    files_of, neighbours = defaultdict(list), defaultdict(set)
    for file in files:
        files_of[file.table].append(file)
    for one, other in (*_pairs(context), *_written_pairs(workspace, disk)):
        neighbours[one].add(other)
        neighbours[other].add(one)

    @cache
    def changes(table: str) -> bool:
        texts = (
            (renderer.render(f), base_text(disk, workspace.manifest, f.path))
            for f in files_of[table]
        )
        return any(new.strip() and new != old for new, old in texts)

    covered = list(scope)
    for table in covered:
        if neighbours[table] and changes(table):
            covered += filter(changes, sorted(neighbours[table].difference(covered)))
    return frozenset(covered)


def _pairs(context: Context) -> Iterator[tuple[str, str]]:
    for entity in context.entities:
        for each in entity.related.relations:
            yield from ((each.source, other) for other in (each.target, each.link_table) if other)
            yield from [(each.link_table, each.target)] * bool(each.link_table)


def _written_pairs(workspace: Workspace, disk: Disk) -> Iterator[tuple[str, str]]:
    """By the classes that each service named when it was written, for relations that have gone."""
    written = workspace.manifest.files
    owners = {PurePosixPath(path).stem: each.table for path, each in written.items() if each.table}
    for path, record in written.items():
        if record.layer == Layer.SERVICE:
            words = written_words(disk, [path])
            yield from ((record.table, owners[word]) for word in words & owners.keys())
