"""Widens a run on a few tables to those that would otherwise no longer compile."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache
from itertools import combinations

from dbjavagenix_tui.changes.model import Manifest
from dbjavagenix_tui.changes.needs import drops_members
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.sources import stem
from dbjavagenix_tui.changes.storage.store import base_text
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.codegen.model.features import scope_features
from dbjavagenix_tui.codegen.model.suggestion import Treatment
from dbjavagenix_tui.codegen.output.files import FileSpec
from dbjavagenix_tui.workflow.plan.rendering import renderer_for
from dbjavagenix_tui.workflow.recipe.records import imported_tables
from dbjavagenix_tui.workflow.recipe.resolve import Resolved
from dbjavagenix_tui.workflow.workspace import Workspace

_ALL = "Shared classes {}, so this run covers every selected table."
_RELATED = "Related classes are new, change, move or go, so this run also covers {}."
_SCOPED = "A tenant or an owner now applies to other tables, so this run also covers {}."
_ACCEPTED = "An accepted suggestion applies to other tables, so this run also covers {}."


def tables_to_write(
    resolved: Resolved, context: Context, files: Sequence[FileSpec]
) -> tuple[frozenset[str] | None, tuple[str, ...]]:
    """None for all. The notes tell the user why there are more than the run names."""
    named, manifest = resolved.selection.scope, resolved.workspace.manifest
    if named is None:
        return None, ()
    if _shared_classes_move(manifest, files):
        return None, (_ALL.format("move"),)
    if _shared_classes_shrink(resolved.workspace, context, files):
        return None, (_ALL.format("lose methods"),)
    asked = named | _with_accepted_settings(resolved)
    scoped = set(_newly_scoped(resolved)) - asked
    tables = _with_changed_neighbours(resolved.workspace, context, files, asked | scoped)
    if resolved.request.prune:
        tables |= _users_of_orphans(resolved, files)
    # Shared files, whose table is "", are part of every run.
    tables = _closure({"", *tables}, _dependencies(manifest, files)) - {""}
    reasons = ((_RELATED, tables - asked - scoped), (_SCOPED, scoped), (_ACCEPTED, asked - named))
    notes = tuple(text.format(", ".join(sorted(more))) for text, more in reasons if more)
    return frozenset(tables), notes


def _shared_classes_move(manifest: Manifest, files: Sequence[FileSpec]) -> bool:
    paths = {file.template: file.path for file in files if file.layer == Layer.SUPPORT}
    return any(
        paths.get(record.template, path) != path
        for path, record in manifest.files.items()
        if record.layer == Layer.SUPPORT
    )


def _shared_classes_shrink(
    workspace: Workspace, context: Context, files: Sequence[FileSpec]
) -> bool:
    disk, renderer = Disk(workspace.root), renderer_for(workspace, context)
    bases = (
        (base_text(disk, workspace.manifest, e.path), e) for e in files if e.layer == Layer.SUPPORT
    )
    return any(base and drops_members(base, renderer.render(each)) for base, each in bases)


def _with_accepted_settings(resolved: Resolved) -> set[str]:
    """The tables whose code the user's answers may change."""
    accepted = (each.suggestion for each in resolved.decisions if each.accepted)
    answered = [each for each in accepted if each.treatment is not Treatment.APPLIED]
    if any(each.options for each in answered):
        return set(resolved.selection.tables)
    return {table for each in answered for table in each.tables}


def _newly_scoped(resolved: Resolved) -> Iterator[str]:
    """The tables whose code would otherwise go on serving everyone's rows."""
    scopes, records = resolved.mappings.scopes, resolved.workspace.manifest.tables
    written = records.keys() & resolved.selection.tables
    for table in resolved.loaded.schema.tables if scopes.in_use else ():
        if table.id in written:
            kinds = {each.kind for each in scopes.of(table).conditions}
            now = scope_features(kinds, any(scopes.keys_of(table)))
            yield from [table.id] * (not set(now) <= set(records[table.id].features))


def _with_changed_neighbours(
    workspace: Workspace, context: Context, files: Sequence[FileSpec], tables: Set[str]
) -> set[str]:
    """One table's code calls another's. Where both change, they are written together."""
    disk, renderer = Disk(workspace.root), renderer_for(workspace, context)
    files_of, neighbours = defaultdict(list), defaultdict(set)
    for file in files:
        files_of[file.table].append(file)
    for one, other in (*_related_pairs(context), *imported_tables(workspace.manifest)):
        neighbours[one].add(other)
        neighbours[other].add(one)

    @cache
    def changes(table: str) -> bool:
        texts = ((renderer.render(each), each.path) for each in files_of[table])
        return any(t.strip() and t != base_text(disk, workspace.manifest, p) for t, p in texts)

    found = list(tables)
    for table in found:
        if neighbours[table] and changes(table):
            found += filter(changes, sorted(neighbours[table].difference(found)))
    return set(found)


def _related_pairs(context: Context) -> Iterator[tuple[str, str]]:
    for entity in context.entities:
        for each in entity.related.relations:
            yield from combinations(filter(None, (each.source, each.target, each.link_table)), 2)


def _users_of_orphans(resolved: Resolved, files: Sequence[FileSpec]) -> set[str]:
    """The selected tables whose code, as last written, names a table's class that goes."""
    selected, written = set(resolved.selection.tables), resolved.workspace.manifest.files
    unmapped = selected - resolved.near.tables if resolved.near else set()
    listed = {(file.table, file.template) for file in files}
    gone = {
        stem(each.usual_path or path)
        for path, each in written.items()
        if each.table and each.table not in unmapped and (each.table, each.template) not in listed
    }
    return {each.table for each in written.values() if not gone.isdisjoint(each.imports)} & selected


def _dependencies(manifest: Manifest, files: Sequence[FileSpec]) -> dict[str, list[str]]:
    """For each table, those without which it cannot be written, as their classes come or move."""
    written = {(each.table, each.template): path for path, each in manifest.files.items()}
    by_path = {file.path: file for file in files}
    found = defaultdict(list)
    for user in files:
        for needed in map(by_path.__getitem__, user.needs):
            before = written.get((needed.table, needed.template))
            if before != needed.path:
                found[user.table].append(needed.table)
                if before and (user.table, user.template) in written:
                    found[needed.table].append(user.table)
    return found


def _closure(start: Set[str], edges: Mapping[str, Iterable[str]]) -> set[str]:
    found, queue = set(start), list(start)
    while queue:
        new = set(edges.get(queue.pop(), ())) - found
        found |= new
        queue += new
    return found
