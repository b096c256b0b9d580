"""What the user says to the suggestions, and what has become of each."""

from msgspec import Struct

from dbjavagenix_tui.codegen.detect.suggestion import Suggestion
from dbjavagenix_tui.codegen.recipe.model import Recipe
from dbjavagenix_tui.errors import UserError

STYLE = "style"
"""The id that stands for the whole house style. Those of its conventions start with `style:`."""


def is_style(name: str) -> bool:
    return name.partition(":")[0] == STYLE


class Answers(Struct, frozen=True):
    """What the user says to the suggestions of one run."""

    suggested: bool = False
    """Accepts the automatic ones that are not declined."""
    accept: tuple[str, ...] = ()
    decline: tuple[str, ...] = ()
    like: str = ""
    """The feature to follow. It implies `suggested`."""
    feature: str = ""
    learns: bool = False
    """Whether a house style is looked for, unless the recipe has pinned or declined one."""

    def __post_init__(self) -> None:
        if both := sorted({*self.accept} & {*self.decline}):
            raise UserError("Bad argument", f"{both[0]} is accepted and declined.", "Choose one.")
        if STYLE in self.decline and (self.like or any(map(is_style, self.accept))):
            raise UserError("Bad argument", "the style is asked for and declined.", "Choose one.")

    @property
    def wants_style(self) -> bool:
        """Whether the user has asked for it by name."""
        return bool(self.like) or any(map(is_style, self.accept))

    def accepts(self, suggestion: Suggestion, recipe: Recipe) -> bool:
        name = suggestion.id
        wholesale = self.suggested or bool(self.like) or (STYLE in self.accept and is_style(name))
        unasked = wholesale and suggestion.automatic and name not in recipe.declined
        return unasked or name in self.accept


NO_ANSWERS = Answers()


class Offer(Struct, frozen=True):
    suggestion: Suggestion
    accepted: bool
    declined: bool
