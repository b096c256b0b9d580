"""Keeps a run on one datasource from breaking the code of the others' tables."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from dbjavagenix_tui.changes.model import Plan
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.sources import stem
from dbjavagenix_tui.changes.storage.store import base_text
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.codegen.output.files import FileSpec
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import first_few
from dbjavagenix_tui.workflow.plan.rendering import renderer_for
from dbjavagenix_tui.workflow.recipe.ownership import UNREAD, datasource_label
from dbjavagenix_tui.workflow.recipe.records import recipe_digests
from dbjavagenix_tui.workflow.sources.datasources import Source, found_sources
from dbjavagenix_tui.workflow.workspace import Workspace


class OtherDatasource(Struct, frozen=True):
    """Another datasource, whose tables a run leaves alone."""

    name: str
    tables: tuple[str, ...]
    source: Source | None

    def command(self, verb: str) -> str:
        """The command that reads it."""
        profile = self.source and self.source.profile
        flag = f"--profile {profile}" if profile else "--url URL"
        return f"`dbjavagenix-tui {verb} {flag}`"

    def __str__(self) -> str:
        return f"{first_few(self.tables)}, of {datasource_label(self.name)}"


def other_datasources(workspace: Workspace, others: dict[str, str]) -> tuple[OtherDatasource, ...]:
    sources = [each for each in found_sources(workspace) if each.profile] if others else []
    return tuple(
        OtherDatasource(
            name,
            tuple(sorted(table for table in others if others[table] == name)),
            next((each for each in sources if each.datasource == name), None),
        )
        for name in sorted(set(others.values()) - {UNREAD})
    )


def refuse_clashes(
    workspace: Workspace,
    context: Context,
    files: Sequence[FileSpec],
    in_use: set[str],
    others: Sequence[OtherDatasource],
) -> None:
    """Stops where one file or class name would have to serve two datasources, and cannot."""
    written = workspace.manifest.files
    in_both = {written[path].template for path in in_use if not written[path].table}
    shared = [file for file in files if not file.table and file.template in in_both]
    for other in others:
        _refuse_taken_paths(workspace, files, other)
        _refuse_other_enums(workspace, context, shared, other)
        _refuse_other_engine(workspace, context, shared, other)


def _refuse_taken_paths(
    workspace: Workspace, files: Sequence[FileSpec], other: OtherDatasource
) -> None:
    tables, written = set(other.tables), workspace.manifest.files
    taken = {path.lower(): each.table for path, each in written.items() if each.table in tables}
    for file in files:
        if table := taken.get(file.path.lower()):
            raise UserError(
                f"Cannot write {file.path}",
                f"the table {table} of {datasource_label(other.name)} has a file of that name.",
                f'Set `class = "..."` below [table."{file.table or table}"] in {RECIPE_FILE}.',
            )


def _refuse_other_enums(
    workspace: Workspace, context: Context, shared: Sequence[FileSpec], other: OtherDatasource
) -> None:
    """An enum that our tables use already may change: its type is then migrated in both."""
    enums = [file for file in shared if file.enum]
    tables, manifest = {each.table.id for each in context.entities}, workspace.manifest
    ours = {n for each in manifest.files.values() if each.table in tables for n in each.imports}
    for file in enums:
        before = base_text(Disk(workspace.root), manifest, file.path)
        is_new = stem(file.path) not in ours
        if is_new and before not in (None, renderer_for(workspace, context).render(file)):
            raise UserError(
                f"Cannot write {file.path}",
                f"{datasource_label(other.name)} has an enum type of that name with other values.",
                f'Give the columns of this type `type = "String"` in {RECIPE_FILE}.',
            )


def _refuse_other_engine(
    workspace: Workspace, context: Context, shared: Sequence[FileSpec], other: OtherDatasource
) -> None:
    engine = other.source.address.engine if other.source and other.source.address else None
    if engine in (None, context.platform.engine):
        return
    platform = structs.replace(context.platform, engine=engine)
    ours = renderer_for(workspace, context)
    theirs = renderer_for(workspace, structs.replace(context, platform=platform))
    support = (file for file in shared if file.layer == Layer.SUPPORT)
    if names := [stem(f.path) for f in support if ours.render(f) != theirs.render(f)]:
        fix = "Generate these tables into an application of their own"
        if all(name.endswith(("ExceptionHandler", "FailedFields")) for name in names):
            fix += f", or set error_handler = false in {RECIPE_FILE}"
        raise UserError(
            f"Cannot generate for both {context.platform.engine} and {engine}",
            f"{' and '.join(names)} would need another text for each, and {other}, "
            "would use the wrong one.",
            f"{fix}.",
        )


def outdated_datasources(
    workspace: Workspace, plan: Plan, others: Sequence[OtherDatasource]
) -> Iterator[str]:
    """Warns of the other datasources whose code the recipe, or this write, puts out of step."""
    moves = any(each.moved_from and not each.table for each in plan.changes)
    for other in others:
        written = plan.stored.tables
        digests = recipe_digests(workspace, other.tables)
        if moves or any(t in written and written[t].recipe != digests[t] for t in other.tables):
            yield f"The recipe has changed for {other}, too. Run {other.command('generate')}."
