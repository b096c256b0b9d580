"""Help, the command palette and the choice of a theme."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual.content import Content

from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.dialogs.dialog import Reader
from dbjavagenix_tui.ui.dialogs.picker import Choice, Picker
from dbjavagenix_tui.ui.page import Page
from dbjavagenix_tui.ui.session import Step
from dbjavagenix_tui.ui.widgets.filters import matcher
from dbjavagenix_tui.ui.widgets.prompt import Question
from dbjavagenix_tui.ui.widgets.styled_text import BLANK, HEADING, KEY, clean, fit, line, wrapped
from dbjavagenix_tui.workflow.sources.user_state import save_theme


class Help(Reader):
    def action_help(self) -> None:
        self.close()


class Entry(NamedTuple):
    name: str
    note: str
    run: Callable[[], object]


class Palette(Picker):
    """Opens with its filter ready for typing, and closes with it.

    It gives `chosen` the choice's number, since a table may be named like a command.
    """

    def enter(self) -> None:
        super().enter()
        self._searched = [f"{each.name}\n{each.note}".casefold() for each in self.choices]
        self.action_filter()

    def action_filter(self) -> None:
        hint = "a command, an option or a table"
        self.ask(Question(":", "", self._search, live=True, placeholder=hint))

    def _search(self, text: str) -> None:
        """What is called just that comes first, and then what starts with it."""
        matches, typed = matcher(text), text.strip().casefold()
        searched = self._searched
        found = [index for index, each in enumerate(searched) if matches(each)]
        for start in (typed, f"{typed}\n"):
            found.sort(key=lambda index: not searched[index].startswith(start))
        rows = [self.choices[index] for index in found]
        if rows != self.list.rows:
            self.list.show(rows, 0)

    def action_finish_typing(self) -> None:
        if choice := self.list.current:
            self.close(partial(self._chosen, str(self.choices.index(choice))))

    def action_accept(self) -> None:
        self.action_finish_typing()

    def action_cancel_typing(self) -> None:
        self.close()


class ThemePicker(Picker):
    """Shows each theme as the cursor reaches it."""

    def __init__(self, names: Sequence[str], current: str, chosen: Callable[[str], None]) -> None:
        super().__init__("Theme", [Choice(name) for name in names], chosen, current)
        self._before = current

    def moved(self) -> None:
        if choice := self.list.current:
            self.app.theme = choice.name

    def action_back(self) -> None:
        self.app.theme = self._before
        self.close()


def show_help(page: Page, step: Step | None = None) -> None:
    """`step` is the page's own step; a dialog has none."""
    sections = {
        "This screen": page.KEYS,
        "Everywhere" if step else "Leaving": page.SHARED_KEYS,
        "Moving": keys.MOVING,
        "In a field": keys.TYPING,
    }

    def lines(width: int) -> list[Content]:
        found = [*wrapped(page.ABOUT, width), BLANK] if step else []
        for title, table in sections.items():
            found.append(clean(title, HEADING))
            for key in table:
                lead = fit(line(" ", (" ".join(key.names), KEY)), 18)
                found += wrapped(key.help, width, lead=lead)
            found.append(BLANK)
        return found[:-1]

    page.ui.open(Help(f"Help: {step.title}" if step else "Help", lines))


def show_palette(page: Page, others: Sequence[Entry]) -> None:
    """The page's commands, and then `others`."""
    run = partial(page.app.call_next, page.app.run_action)
    commands = (
        Entry(key.help, key.names[0], partial(run, key.action, page))
        for key in (*page.KEYS, *page.SHARED_KEYS)
        if key.action not in ("palette", "interrupt")
    )
    entries = [*commands, *others]
    choices = [Choice(each.name, each.note) for each in entries]
    page.ui.open(Palette("Find", choices, lambda number: entries[int(number)].run()))


def show_themes(page: Page) -> None:
    def keep(name: str) -> None:
        save_theme(name)
        page.ui.say(f"The theme is {name} from now on.")

    page.ui.open(ThemePicker(sorted(page.app.available_themes), page.app.theme, keep))
