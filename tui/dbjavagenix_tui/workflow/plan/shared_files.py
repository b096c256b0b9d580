"""Keeps a run on one datasource from breaking the code of the others' tables."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, structs

from dbjavagenix_tui.changes.model import Plan
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.sources import stem
from dbjavagenix_tui.changes.storage.store import base_text, written_words
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.context import Context
from dbjavagenix_tui.codegen.output.files import FileSpec
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import first_few
from dbjavagenix_tui.workflow.drift import recipe_digests
from dbjavagenix_tui.workflow.plan.outputs import renderer_for
from dbjavagenix_tui.workflow.sources.datasources import Source, found_sources
from dbjavagenix_tui.workflow.sources.ownership import UNREAD, datasource_label
from dbjavagenix_tui.workflow.workspace import Workspace


class Elsewhere(Struct, frozen=True):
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


def elsewhere(workspace: Workspace, others: dict[str, str]) -> tuple[Elsewhere, ...]:
    sources = [each for each in found_sources(workspace) if each.profile] if others else []
    return tuple(
        Elsewhere(
            name,
            tuple(sorted(table for table in others if others[table] == name)),
            next((each for each in sources if each.datasource == name), None),
        )
        for name in sorted(set(others.values()) - {UNREAD})
    )


def words_of_tables(workspace: Workspace, tables: Iterable[str]) -> set[str]:
    """Every word in these tables' files, as they were last generated."""
    wanted, files = set(tables), workspace.manifest.files
    paths = (path for path in files if files[path].table in wanted)
    return written_words(Disk(workspace.root), paths)


def words_of_shared(workspace: Workspace, name: str) -> set[str]:
    """The same of one shared class."""
    paths = (path for path in workspace.manifest.files if stem(path) == name)
    return written_words(Disk(workspace.root), paths)


def files_in_use(workspace: Workspace, others: dict[str, str]) -> set[str]:
    """The other tables' files, the shared files that they name, and those that no table names."""
    files = workspace.manifest.files
    used = {path for path in files if files[path].table in others}
    if not used:
        return used
    shared = {path for path in files if not files[path].table}
    ours = _reached(workspace, files.keys() - shared - used, shared)
    # Spring finds a handler or a configuration by itself, so every table may depend on it.
    used |= shared - ours
    return used | _reached(workspace, used, shared)


def _reached(workspace: Workspace, start: set[str], shared: set[str]) -> set[str]:
    found: set[str] = set()
    while start:
        words = written_words(Disk(workspace.root), start)
        start = {path for path in shared - found if stem(path) in words}
        found |= start
    return found


def refuse_clashes(
    workspace: Workspace,
    context: Context,
    files: Sequence[FileSpec],
    in_use: set[str],
    others: Sequence[Elsewhere],
) -> None:
    """Stops where one file or class name would have to serve two datasources, and cannot."""
    written = workspace.manifest.files
    in_both = {written[path].template for path in in_use if not written[path].table}
    shared = [file for file in files if not file.table and file.template in in_both]
    for other in others:
        _refuse_taken_names(workspace, files, other)
        _refuse_other_enums(workspace, context, shared, other)
        _refuse_other_engine(workspace, context, shared, other)


def _refuse_taken_names(workspace: Workspace, files: Sequence[FileSpec], other: Elsewhere) -> None:
    def claim(path: str) -> str:
        return (stem(path) if path.endswith(".java") else path).lower()

    tables, written = set(other.tables), workspace.manifest.files
    taken = {claim(path): each.table for path, each in written.items() if each.table in tables}
    for file in files:
        if table := taken.get(claim(file.path)):
            raise UserError(
                f"Cannot write {file.path}",
                f"the table {table} of {datasource_label(other.name)} has a file of that name.",
                f'Set `class = "..."` below [table."{file.table or table}"] in {RECIPE_FILE}.',
            )


def _refuse_other_enums(
    workspace: Workspace, context: Context, shared: Sequence[FileSpec], other: Elsewhere
) -> None:
    """An enum that our tables use already may change: its type is then migrated in both."""
    enums = [file for file in shared if file.enum]
    ours = words_of_tables(workspace, (e.table.id for e in context.entities)) if enums else ()
    for file in enums:
        before = base_text(Disk(workspace.root), workspace.manifest, file.path)
        is_new = stem(file.path) not in ours
        if is_new and before not in (None, renderer_for(workspace, context).render(file)):
            raise UserError(
                f"Cannot write {file.path}",
                f"{datasource_label(other.name)} has an enum type of that name with other values.",
                f'Give the columns of this type `type = "String"` in {RECIPE_FILE}.',
            )


def _refuse_other_engine(
    workspace: Workspace, context: Context, shared: Sequence[FileSpec], other: Elsewhere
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
        if all("ExceptionHandler" in name for name in names):
            fix += f", or set error_handler = false in {RECIPE_FILE}"
        raise UserError(
            f"Cannot generate for both {context.platform.engine} and {engine}",
            f"{' and '.join(names)} would need another text for each, and {other}, "
            "would use the wrong one.",
            f"{fix}.",
        )


def left_behind(workspace: Workspace, plan: Plan, others: Sequence[Elsewhere]) -> Iterator[str]:
    """Warns of the other datasources whose code the recipe, or this write, puts out of step."""
    moves = any(each.moved_from and not each.table for each in plan.changes)
    for other in others:
        written = plan.stored.tables
        digests = recipe_digests(workspace, other.tables)
        if moves or any(t in written and written[t].recipe != digests[t] for t in other.tables):
            yield f"The recipe has changed for {other}, too. Run {other.command('generate')}."
