"""What the user has chosen so far, and the recipe that it makes without looking at each table."""

from msgspec import Struct

from dbjavagenix_tui.codegen.detect.suggestion import Suggestion
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.workflow.plan.draft import with_house_style
from dbjavagenix_tui.workflow.recipe.answers import Answers, is_style
from dbjavagenix_tui.workflow.recipe.learning import HouseStyle
from dbjavagenix_tui.workflow.recipe.selection import Selection
from dbjavagenix_tui.workflow.recipe.suggestions import with_accepted
from dbjavagenix_tui.workflow.sources.connection import LoadedSource
from dbjavagenix_tui.workflow.sources.ownership import narrowed
from dbjavagenix_tui.workflow.workspace import Workspace


class Choices(Struct, frozen=True):
    workspace: Workspace
    """Without the accepted suggestions, so that they can follow the ticked tables."""
    loaded: LoadedSource
    tables: tuple[Table, ...]
    answers: Answers
    suggestions: tuple[Suggestion, ...]
    """With `style` and `only`, what was last found for the tables."""
    style: HouseStyle | None
    only: tuple[str, ...] | None

    def generated(self, workspace: Workspace | None = None) -> Workspace:
        """For showing only: with the accepted suggestions, and no other datasource's tables."""
        workspace = workspace or self.workspace
        selection = Selection(tuple(table.id for table in self.tables))
        styled = with_house_style(workspace, self.style, selection, self.answers).workspace
        others = (each for each in self.suggestions if not is_style(each.id))
        accepted = (each for each in others if self.answers.accepts(each, workspace.recipe))
        return narrowed(with_accepted(styled, accepted, self.only), self.loaded)
