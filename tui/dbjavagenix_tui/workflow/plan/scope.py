"""Widens a run on a few tables to those that would otherwise no longer compile."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePosixPath

from msgspec import structs

from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.store import written_words
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.output.files import FileSpec
from dbjavagenix_tui.workflow.workspace import Workspace


def widen(
    workspace: Workspace,
    files: Sequence[FileSpec],
    scope: frozenset[str],
    prune: bool,
    kept: Collection[str] = (),
) -> frozenset[str] | None:
    """The tables to cover, or None for all. The `kept` paths stay even if they are not listed."""
    if kept:
        listed = {(file.table, file.template) for file in files}
        written = {
            path: record
            for path, record in workspace.manifest.files.items()
            if path not in kept or (record.table, record.template) in listed
        }
        manifest = structs.replace(workspace.manifest, files=written)
        workspace = structs.replace(workspace, manifest=manifest)
    if _shared_classes_leave(workspace, files, prune):
        return None
    brings = defaultdict(list)
    for table, other in _edges(workspace, files):
        brings[table].append(other)
    # Shared files, whose table is "", are part of every run.
    covered = {"", *scope, *(_users_of_pruned(workspace, files) if prune else ())}
    queue = list(covered)
    while queue:
        new = set(brings[queue.pop()]) - covered
        covered |= new
        queue += new
    return frozenset(covered - {""})


def _shared_classes_leave(workspace: Workspace, files: Sequence[FileSpec], prune: bool) -> bool:
    paths = {file.template: file.path for file in files if file.layer == Layer.SUPPORT}
    return any(
        paths.get(record.template, None if prune else path) != path
        for path, record in workspace.manifest.files.items()
        if record.layer == Layer.SUPPORT
    )


def _edges(workspace: Workspace, files: Sequence[FileSpec]) -> Iterator[tuple[str, str]]:
    """Pairs of tables, of which the first cannot be written without the second."""
    written = {(each.table, each.template): path for path, each in workspace.manifest.files.items()}
    by_path = {file.path: file for file in files}
    for user in files:
        for needed in map(by_path.__getitem__, user.needs):
            before = written.get((needed.table, needed.template))
            if before != needed.path:
                yield user.table, needed.table
                if before and (user.table, user.template) in written:
                    yield needed.table, user.table


def _users_of_pruned(workspace: Workspace, files: Sequence[FileSpec]) -> Iterator[str]:
    """The tables whose entities, as last written, name an entity or enum that is removed."""
    listed = {(file.table, file.template) for file in files}
    entities = {p: r for p, r in workspace.manifest.files.items() if r.layer == Layer.ENTITY}
    staying = {p: r.table for p, r in entities.items() if (r.table, r.template) in listed}
    gone = {PurePosixPath(path).stem for path in entities.keys() - staying.keys()}
    disk = Disk(workspace.root)
    for path, table in staying.items() if gone else ():
        if not gone.isdisjoint(written_words(disk, [path])):
            yield table
