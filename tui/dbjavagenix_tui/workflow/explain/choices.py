"""What the user has chosen so far, and the recipe that it makes without mapping the tables."""

from msgspec import Struct

from dbjavagenix_tui.codegen.model.suggestion import Suggestion, is_style
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.workflow.recipe.accept import with_accepted
from dbjavagenix_tui.workflow.recipe.decisions import decide
from dbjavagenix_tui.workflow.recipe.learning import HouseStyle
from dbjavagenix_tui.workflow.recipe.ownership import narrowed
from dbjavagenix_tui.workflow.recipe.selection import Selection
from dbjavagenix_tui.workflow.recipe.style import with_house_style
from dbjavagenix_tui.workflow.request import Answers
from dbjavagenix_tui.workflow.sources.connection import LoadedSource
from dbjavagenix_tui.workflow.workspace import Workspace


class Choices(Struct, frozen=True):
    workspace: Workspace
    """Without the accepted suggestions, so that they can follow the ticked tables."""
    loaded: LoadedSource
    tables: tuple[Table, ...]
    answers: Answers
    suggestions: tuple[Suggestion, ...]
    """With `style`, what was last found for the tables."""
    style: HouseStyle | None

    def generated(self, workspace: Workspace | None = None) -> Workspace:
        """For showing only: with the accepted suggestions, and no other datasource's tables."""
        workspace = workspace or self.workspace
        selection = Selection(tuple(table.id for table in self.tables))
        styled, _ = with_house_style(workspace, self.style, selection, self.answers)
        others = [each for each in self.suggestions if not is_style(each.id)]
        decisions = decide(others, self.answers, workspace.recipe.declined)
        accepted = (each.suggestion for each in decisions if each.accepted)
        return narrowed(with_accepted(styled, accepted), self.loaded)
