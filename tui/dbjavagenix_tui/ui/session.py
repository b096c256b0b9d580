"""What the five screens share: the results of the steps so far, and the user's choices."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dbjavagenix_tui.changes.model import Side
    from dbjavagenix_tui.codegen.model.suggestion import Suggestion
    from dbjavagenix_tui.schema.model import Schema, Table
    from dbjavagenix_tui.ui.current_run import CurrentRun
    from dbjavagenix_tui.workflow.branches.resolution import OpenMerge
    from dbjavagenix_tui.workflow.plan.draft import Draft
    from dbjavagenix_tui.workflow.recipe.learning import HouseStyle
    from dbjavagenix_tui.workflow.recipe.resolve import Resolved
    from dbjavagenix_tui.workflow.recipe.style import NotLearned
    from dbjavagenix_tui.workflow.renames.stated import Renames
    from dbjavagenix_tui.workflow.sources.connection import LoadedSource
    from dbjavagenix_tui.workflow.workspace import Workspace


class Step(Enum):
    CONNECT = 1
    TABLES = 2
    CONTEXT = 3
    PREVIEW = 4
    WRITE = 5

    @property
    def title(self) -> str:
        return self.name.capitalize()


@dataclass
class Session:
    start: Path
    url: str = field(default="", repr=False)
    profile: str = ""
    module: str = ""
    target: str = ""
    schemas: tuple[str, ...] = ()

    passwords: dict[object, str] = field(default_factory=dict, repr=False)
    """Those that were typed and accepted, so that none is asked for twice."""
    workspace: Workspace | None = None
    merge: OpenMerge | None = None
    """Set while git has stopped with conflicts in generated files. The run then resolves them."""
    merge_side: Side | None = None
    loaded: LoadedSource | None = None
    ticked: frozenset[str] = frozenset()
    new_tables: tuple[str, ...] = ()
    """Those that came since the last write, until Tables has pointed them out."""
    run: CurrentRun | None = None
    draft: Draft | None = None
    chosen: set[str] = field(default_factory=set)
    """The paths about which the user made a choice in Preview."""
    summary: list[str] = field(default_factory=list)
    """What stays in the shell after quitting."""
    _previewed: tuple[object, ...] = ()
    accepted: frozenset[str] = frozenset()
    """The ids of the suggestions that the user has ticked."""
    suggestions: tuple[Suggestion, ...] = ()
    """Those that were last found for the ticked tables."""
    like: str = ""
    """The feature that the user has picked to follow."""
    feature: str = ""
    style: HouseStyle | None = None
    """What was last learned for the ticked tables."""
    not_learned: tuple[NotLearned, ...] = ()
    renames: tuple[Renames, ...] = ()
    """Those that the user has confirmed since the last write."""
    asked_renames: tuple[Renames, ...] = ()
    followed: tuple[str, ...] = ()
    """The paths that the user has confirmed to be moved generated files."""
    sql: tuple[str, ...] = ()
    engine: str = ""

    @property
    def opened(self) -> Workspace:
        """The workspace, for the steps that cannot be reached without one."""
        assert self.workspace is not None
        return self.workspace

    @property
    def connected(self) -> LoadedSource:
        assert self.loaded is not None
        return self.loaded

    @property
    def drafted(self) -> Draft:
        assert self.draft is not None
        return self.draft

    @property
    def schema(self) -> Schema:
        return self.connected.schema

    @property
    def ticked_tables(self) -> list[Table]:
        return [table for table in self.schema.tables if table.id in self.ticked]

    @property
    def inputs(self) -> tuple[object, ...]:
        """All that a Draft is made from."""
        return self.workspace, self.loaded, self.ticked, self.accepted, self.like, self.feature

    @property
    def previewed(self) -> bool:
        """Whether the user has seen the Draft of the choices as they are now."""
        return self._previewed == self.inputs

    @property
    def holds_an_edit(self) -> bool:
        """Whether a text from the user's editor is waiting to be written."""
        changes = self.draft.plan.changes if self.draft else ()
        return any(change.settled and change.side is None for change in changes)

    def keep_suggestions(self, found: Resolved | Draft) -> bool:
        """Whether they differ from those that were found last."""
        suggestions = tuple(each.suggestion for each in found.decisions)
        before = self.suggestions, self.style, self.not_learned
        now = suggestions, found.styled.style, found.styled.not_learned
        self.suggestions, self.style, self.not_learned = now
        return now != before

    def forget_suggestions(self) -> None:
        self.suggestions, self.style, self.not_learned = (), None, ()

    def forget_renames(self) -> None:
        self.renames = self.asked_renames = self.followed = ()

    def use_project(self, workspace: Workspace, merge: OpenMerge | None) -> None:
        self.workspace, self.merge, self.merge_side = workspace, merge, None

    def mark_previewed(self) -> None:
        self._previewed = self.inputs

    def outdate_draft(self) -> None:
        self._previewed = ()

    def obstacle(self, step: Step) -> str:
        """Why the step is not ready; empty if it is."""
        if self.merge and self.loaded and step in (Step.TABLES, Step.CONTEXT):
            return f"Git has stopped in a {self.merge.command}. Resolve it first: 4 shows how."
        written = self.workspace is not None and bool(self.workspace.manifest.files)
        needs = (
            (Step.TABLES, self.loaded is not None, "Connect to a database first."),
            (Step.CONTEXT, self.ticked or written, "Tick a table first: space ticks one, a all."),
            (Step.CONTEXT, self.workspace is not None, "No project is open: Connect says why."),
            (Step.WRITE, self.previewed, "Look at the files in Preview first."),
        )
        return next((why for first, met, why in needs if step.value >= first.value and not met), "")
