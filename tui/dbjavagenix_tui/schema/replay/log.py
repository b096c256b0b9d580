"""Where a replay is, what it has to warn of, and the two reasons for which it stops."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from dbjavagenix_tui.errors import UserError

USE_A_DATABASE = "If the SQL is right, apply it to a live database and read that with --url."

_SHAPING = re.compile(
    r"\b(?:(?:create|alter|drop|rename)\s+(?:(?:or\s+replace|unique|fulltext|spatial|unlogged|"
    r"foreign|materialized|constraint)\s+)*(?:tables?|index|view|type|domain|trigger|rule|schema|"
    r"sequence)|comment\s+on)\b",
    re.IGNORECASE,
)
_CREATED = re.compile(r"\b(?:table|view)\s+(?:if\s+not\s+exists\s+)?[`\"]?([\w$.]+)", re.IGNORECASE)
_NOT_NAMES = {"if", "only"}


class UnclearError(Exception):
    """The statement may be right, but the replay cannot tell what it does."""


class RefusedError(Exception):
    """The server would refuse the statement, as the schema stands."""

    halfway = False
    """A part of the statement has been replayed, which the server would take back."""


def shapes_tables(text: str) -> bool:
    """Whether DDL is in the text, be it inside a string."""
    return _SHAPING.search(text) is not None


@dataclass
class Log:
    place: str = ""
    """The file and line of the current statement."""
    strict: bool = False
    """What a column refers to must exist. In a dump it need not: that may be of one table."""
    warnings: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    _passed_over: str = ""
    """The place of the last DDL that was not applied."""

    def warn(self, message: str) -> None:
        self.warnings.append(f"{self.place}: {message}")

    def not_applied(self, text: str, reason: str, tables: Collection[str]) -> None:
        """Warns of DDL that only a server could run, with the tables that its text mentions."""
        words = set(re.findall(r"[\w$]+", text.lower()))
        named = {name for name in tables if name.lower() in words}
        known = {name.lower() for name in named} | _NOT_NAMES
        written = (name.rpartition(".")[2] for name in _CREATED.findall(text))
        named |= {name for name in written if name and name.lower() not in known}
        which = f"It mentions {', '.join(sorted(named))}." if named else "It names no table."
        self._passed_over = self.place
        self.warn(f"DDL is not applied, because {reason}. {which}")

    def skip_view(self, view: str, reason: str) -> None:
        self.unread.append(view)
        self.warnings.append(
            f"The view {view} is skipped: {reason}. A live database has its types."
        )

    def failure(self, error: UnclearError | RefusedError, place: str = "") -> UserError:
        advice = USE_A_DATABASE
        if isinstance(error, RefusedError) and self._passed_over:
            advice = f"It may need the DDL at {self._passed_over}, which was not applied. {advice}"
        elif isinstance(error, RefusedError):
            advice = f"Check --engine, and that no earlier file is missing. {advice}"
        return UserError(
            f"Cannot replay {place or self.place}", f"{error}".removesuffix(".") + ".", advice
        )
