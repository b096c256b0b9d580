"""What the learning starts from, and what it finds."""

from msgspec import Struct

from dbjavagenix_tui.codegen.artifacts import Role
from dbjavagenix_tui.project.model import SourceType


class Feature(Struct, frozen=True):
    """The hand-written classes around one table or one controller."""

    name: str
    """What `{name}` would be for it: `SysPost` for SysPostController."""
    classes: dict[Role, SourceType]
    table: str = ""
    word: str = ""
    """What `{feature}` would be for it: the part of its packages that differs between features."""


class Learned(Struct, frozen=True):
    """One convention."""

    id: str
    """Such as `style:results`. It is the same in every run."""
    text: str
    evidence: str
    """Such as `69 of 83 write endpoints, such as SysPostController.java`."""
    options: dict[str, object]
    """By dotted key, with values as the recipe's TOML holds them."""


class NotLearned(Struct, frozen=True):
    """A convention that the project has, and that is left out."""

    key: str
    """The dotted key of the option that would set it."""
    text: str
