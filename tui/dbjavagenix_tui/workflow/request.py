"""What a user asks of one run. Each face fills in a Request, and decides nothing else."""

from msgspec import Struct

from dbjavagenix_tui.codegen.model.suggestion import STYLE, is_style
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.java.syntax import is_identifier


def require_feature_word(word: str) -> None:
    if word and not is_identifier(word):
        raise UserError("Bad value", f"{word} cannot be part of a package.", "Give one word.")


class Answers(Struct, frozen=True, kw_only=True):
    """To the suggestions. Each field is the flag of `generate` with that name."""

    suggested: bool = False
    accept: tuple[str, ...] = ()
    decline: tuple[str, ...] = ()
    like: str = ""
    feature: str = ""

    def __post_init__(self) -> None:
        if both := sorted({*self.accept} & {*self.decline}):
            raise UserError("Bad argument", f"{both[0]} is accepted and declined.", "Choose one.")
        if STYLE in self.decline and self.wants_style:
            raise UserError("Bad argument", "the style is asked for and declined.", "Choose one.")

    @property
    def wants_style(self) -> bool:
        """Whether the user has asked for it by name."""
        return bool(self.like) or any(map(is_style, self.accept))


NO_ANSWERS = Answers()


class Request(Struct, frozen=True, kw_only=True):
    """A field without a description is the flag of `generate` with that name."""

    tables: tuple[str, ...] = ()
    all_tables: bool = False
    schemas: tuple[str, ...] = ()
    """Those in which `all_tables` looks. Empty for all that were read."""
    ticked: frozenset[str] | None = None
    """The whole selection, in place of the recipe's and of the three fields above."""

    options: dict[str, object] = {}
    """For the recipe's `[options]`, by dotted key."""
    class_names: dict[str, str] = {}
    """By table id."""
    answers: Answers = NO_ANSWERS
    rename: tuple[str, ...] = ()
    follow: tuple[str, ...] = ()

    fix_build: bool = False
    prune: bool = False
    release: bool = False
    restore: bool = False
    keep_mine: bool = False
    take_generated: bool = False
    overwrite_foreign: bool = False

    def __post_init__(self) -> None:
        if self.keep_mine and (self.take_generated or self.overwrite_foreign):
            cause = "keep_mine excludes take_generated and overwrite_foreign."
            raise UserError("Bad argument", cause, "Choose one side.")
