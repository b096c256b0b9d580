"""Help, the command palette and the choice of a theme."""

from collections.abc import Callable, Sequence

from textual.content import Content

from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.dialogs.dialog import Reader
from dbjavagenix_tui.ui.dialogs.picker import Choice, Picker
from dbjavagenix_tui.ui.keys import Key
from dbjavagenix_tui.ui.page import Page
from dbjavagenix_tui.ui.session import Step
from dbjavagenix_tui.ui.styled_text import BLANK, HEADING, KEY, clean, fit, line, wrapped
from dbjavagenix_tui.workflow.user_state import save_theme


class Help(Reader):
    def action_help(self) -> None:
        self.close()


class Palette(Picker):
    """Opens with its filter ready for typing, and closes with it."""

    def enter(self) -> None:
        super().enter()
        self.action_filter()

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


def show_palette(page: Page) -> None:
    commands: dict[str, Key] = {
        key.help: key
        for key in (*page.KEYS, *page.SHARED_KEYS)
        if key.action not in ("palette", "interrupt")
    }
    choices = [Choice(name, key.names[0]) for name, key in commands.items()]

    def run(name: str) -> None:
        page.app.call_next(page.app.run_action, commands[name].action, page)

    page.ui.open(Palette("Commands", choices, run))


def show_themes(page: Page) -> None:
    def keep(name: str) -> None:
        save_theme(name)
        page.ui.say(f"The theme is {name} from now on.")

    page.ui.open(ThemePicker(sorted(page.app.available_themes), page.app.theme, keep))
