"""Puts the files of a run where the user has moved them."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from msgspec import structs

from dbjavagenix_tui.changes.model import Moves, Output, Renaming
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.sources import stem
from dbjavagenix_tui.changes.storage.store import manifest_of
from dbjavagenix_tui.changes.tracking.moves import find_moves, with_moved_classes
from dbjavagenix_tui.codegen.output.files import FileSpec
from dbjavagenix_tui.java.syntax import bean_name, simple_name
from dbjavagenix_tui.workflow.workspace import Workspace


def moves_of(
    workspace: Workspace,
    paths: Mapping[tuple[str, str], str],
    stated: Collection[str],
    renamings: Sequence[Renaming],
) -> Moves:
    followed = [_in_project(workspace, path) for path in stated]
    disk = Disk(workspace.root)
    # The workspace's manifest has the new names, and the bases are stored under the old ones.
    stored = manifest_of(disk) if renamings else workspace.manifest
    return find_moves(disk, stored, paths, followed, renamings)


def _in_project(workspace: Workspace, typed: str) -> str:
    """A path may be given from the project's folder or from the working one."""
    path = (workspace.root / typed if (workspace.root / typed).exists() else Path(typed)).resolve()
    return (
        path.relative_to(workspace.root).as_posix()
        if path.is_relative_to(workspace.root)
        else typed
    )


def moved_files(files: Sequence[FileSpec], moves: Moves) -> list[FileSpec]:
    def moved(file: FileSpec) -> FileSpec:
        path = moves.paths.get(file.path, file.path)
        needs = tuple(moves.paths.get(each, each) for each in file.needs)
        name = moves.classes.get(path, file.class_name)
        # Spring names a bean after its class.
        old, new = (simple_name(each or "") for each in (file.class_name, name))
        bean = bean_name(new) if file.bean and old != new else file.bean
        return structs.replace(file, path=path, needs=needs, class_name=name, bean=bean)

    return list(map(moved, files)) if moves.paths else list(files)


def moved_outputs(outputs: list[Output], listed: Sequence[FileSpec], moves: Moves) -> list[Output]:
    """`listed` are the files as the generator names them."""
    if not moves.paths:
        return outputs
    names = {file.path: file.class_name for file in listed if file.class_name}
    classes = {
        names[old]: moves.classes[new]
        for old, new in moves.paths.items()
        if old in names and new in moves.classes
    }
    siblings = {simple_name(name): name for name in names.values()}
    return with_moved_classes(outputs, {a: b for a, b in classes.items() if a != b}, siblings)


def with_moved_owners(renamings: Sequence[Renaming], moves: Moves) -> list[Renaming]:
    """A class has its table's members under the name that the user gave it too."""
    names = {stem(usual): stem(path) for usual, path in moves.paths.items()}
    return [
        structs.replace(each, owners=each.owners | {names[n] for n in each.owners if n in names})
        for each in renamings
    ]
