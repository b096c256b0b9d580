"""Which tables are generated, and which of them this run is about."""

from collections.abc import Collection, Sequence, Set
from fnmatch import fnmatchcase

from msgspec import Struct

from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.text import likely_fix
from dbjavagenix_tui.workflow.workspace import Workspace

_BOOKKEEPING = {
    "Flyway": ("flyway_schema_history",),
    "Liquibase": ("databasechangelog", "databasechangeloglock"),
    "Quartz": ("qrtz_*",),
    "Spring Batch": (
        "batch_job_instance",
        "batch_job_instance_seq",
        "batch_job_seq",
        "batch_job_execution",
        "batch_job_execution_*",
        "batch_step_execution",
        "batch_step_execution_*",
    ),
}


class Selection(Struct, frozen=True):
    tables: tuple[str, ...]
    """Ids of all that is generated."""
    scope: frozenset[str] | None = None
    """The tables that this run is limited to."""
    gone: tuple[str, ...] = ()
    """Tables that the recipe still names although the database has lost them."""
    passed_over: dict[str, str] = {}
    """Tables that `all` left out, each with its reason."""
    named: frozenset[str] = frozenset()
    """The tables that this run names, whether or not it is limited to them."""


class _Finder:
    """Finds tables by name or glob. Letter case counts only where it tells two apart."""

    def __init__(self, schema: Schema) -> None:
        self.tables = {table.id: table for table in schema.tables}
        self._unread = {name.casefold() for name in schema.unread}
        self._spellings: dict[str, list[str]] = {}
        self._bare: dict[str, list[str]] = {}
        for table in schema.tables:
            for name in {table.id.casefold(), f"{table.schema}.{table.name}".casefold()}:
                self._spellings.setdefault(name, []).append(table.id)
            self._bare.setdefault(table.name.casefold(), []).append(table.id)

    def find(self, pattern: str, bare: bool = True) -> list[str]:
        if pattern in self.tables:
            return [pattern]
        folded = pattern.casefold()
        named = self._spellings.get(folded) or (self._bare.get(folded, []) if bare else [])
        if len(named) > 1:
            raise UserError(
                "Ambiguous table",
                f"{pattern} could be {' or '.join(named)}.",
                "Write it exactly as one of these.",
            )
        if named or not set(pattern) & set("*?["):
            return named
        return [name for name in self.tables if fnmatchcase(name.casefold(), folded)]

    def require(self, pattern: str, where: str = "") -> list[str]:
        if found := self.find(pattern):
            return found
        if pattern.casefold() in self._unread:
            cause = "the SQL files do not show the types of its columns."
            raise UserError(f"Cannot use the view {pattern}", cause, "Read a live database.")
        raise UserError(
            "No such table",
            f"nothing in the database matches {pattern}{where}.",
            likely_fix(pattern, self.tables),
        )


def find_tables(schema: Schema, patterns: Sequence[str]) -> list[Table]:
    """Each pattern is a name or a glob, or several with commas between them, and must match."""
    finder = _Finder(schema)
    parts = (
        part
        for pattern in patterns
        for part in ([pattern] if pattern in finder.tables else map(str.strip, pattern.split(",")))
    )
    found = [name for part in parts if part for name in finder.require(part)]
    if patterns and not found:
        raise UserError("No table named", "the name is empty.", likely_fix("", finder.tables))
    return [finder.tables[name] for name in dict.fromkeys(found)]


def tables_in(schema: Schema, schemas: Sequence[str]) -> list[Table]:
    """All that were read, if no schema is named. Letter case counts where it tells two apart."""
    present = {table.schema for table in schema.tables}
    inexact = {name.casefold() for name in schemas if name not in present}
    wanted = {name for name in present if name in schemas or name.casefold() in inexact}
    return [table for table in schema.tables if not schemas or table.schema in wanted]


def saved_selection(workspace: Workspace, schema: Schema) -> Selection:
    """The recipe's tables. Names that match nothing are listed as gone."""
    finder = _Finder(schema)
    written = workspace.manifest.tables
    # A table that was written and dropped must not turn into its namesake in another schema.
    found = {name: finder.find(name, bare=name not in written) for name in workspace.recipe.tables}
    tables = dict.fromkeys(table for matches in found.values() for table in matches)
    return Selection(
        tuple(tables), gone=tuple(n for n in found if not (found[n] or n in schema.unread))
    )


def passed_over(workspace: Workspace | None, schema: Schema) -> dict[str, str]:
    """The tables that ticking all leaves out, each with its reason."""
    mapped = _mapped_by_hand(workspace) if workspace else {}
    written = workspace.manifest.tables if workspace else {}
    reasons = {}
    for table in schema.tables:
        name = table.name.casefold()
        for tool, patterns in _BOOKKEEPING.items():
            if any(fnmatchcase(name, pattern) for pattern in patterns):
                reasons[table.id] = f"{tool} keeps its own records in it"
        owner = mapped.get(table.id.casefold()) or mapped.get(f"{table.schema.casefold()}.{name}")
        if owner and table.id not in written:
            reasons[table.id] = f"the project already maps it, in {owner}"
    return reasons


def toggle_all(
    ticked: Set[str], group: Set[str], skipped: Collection[str]
) -> tuple[Set[str], list[str]]:
    """Ticks a group of tables, or unticks it if it is ticked. Also returns those it left out.

    The `skipped` tables, from `passed_over`, are ticked only if the group holds no others.
    """
    wanted = group - set(skipped) or group
    if wanted <= ticked:
        return ticked - group, []
    return ticked | wanted, sorted(group - wanted - ticked)


def invert_ticks(ticked: Set[str], group: Set[str], skipped: Collection[str]) -> Set[str]:
    """Flips each tick in the group, but never ticks a `skipped` table."""
    return ticked ^ (group - (set(skipped) - ticked))


def _mapped_by_hand(workspace: Workspace) -> dict[str, str]:
    project = workspace.project
    owners = dict.fromkeys(project.persistence.annotated_tables, "a mapper's annotations")
    owners |= dict.fromkeys(project.persistence.xml_tables, "an XML mapper")
    owners |= {name: each.name for each in project.types for name in each.tables}
    return {name.casefold(): owner for name, owner in owners.items()}


def select(
    workspace: Workspace,
    schema: Schema,
    patterns: Sequence[str] = (),
    everything: bool = False,
    schemas: Sequence[str] = (),
) -> Selection:
    """Adds the named tables, or all in `schemas`, to the recipe's. Naming some limits the run."""
    saved = saved_selection(workspace, schema)
    for name in saved.gone:
        if name not in workspace.manifest.tables:
            _Finder(schema).require(name, f", which `tables` in {RECIPE_FILE} names")
    named = [table.id for table in find_tables(schema, patterns)]
    tables = dict.fromkeys((*saved.tables, *named))
    left_out = {}
    if everything:
        reasons = passed_over(workspace, schema)
        others = [table.id for table in tables_in(schema, schemas) if table.id not in tables]
        left_out = {name: reasons[name] for name in others if name in reasons}
        tables |= dict.fromkeys(name for name in others if name not in left_out)
    if not tables and not workspace.manifest.files:
        why = "; ".join(f"{name}: {reason}" for name, reason in list(left_out.items())[:5])
        raise UserError(
            "No table selected",
            f"--all passed over every table ({why})." if why else f"{RECIPE_FILE} names none yet.",
            "Name some with --tables." if why else "Pass --tables or --all.",
        )
    scope = frozenset(named) if named and not everything else None
    return Selection(tuple(tables), scope, saved.gone, left_out, named=frozenset(named))
