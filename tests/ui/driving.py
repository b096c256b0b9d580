"""Drives the app as a user does, by keys and clicks, and reads what the terminal would show."""

import asyncio
from contextlib import asynccontextmanager, suppress

from rich.cells import cell_len
from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key
from textual.worker import WorkerCancelled

from dbjavagenix_tui.ui.app import GeneratorApp
from dbjavagenix_tui.ui.session import Session
from dbjavagenix_tui.ui.widgets.panes import Heading

TO_PREVIEW = ("enter", "a", "enter", "enter")
FIRST_RUN = (*TO_PREVIEW, "enter", "enter")
_MOVES = set("jkhlgG/")


class User:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app
        self.session = pilot.app.session

    async def drawn(self):
        """Waits until every message is handled and the screen is painted, without sleeping."""
        while True:
            screen = self.app.screen
            await self.pilot._wait_for_screen()
            self.app._check_resize()
            screen._on_timer_update()
            await asyncio.sleep(0)
            pumps = [self.app, *screen.walk_children(with_self=True)]
            busy = any(each.message_queue_size or each._next_callbacks for each in pumps)
            stale = screen._layout_required or screen._dirty_widgets or screen._callbacks
            if self.app._exception:
                raise self.app._exception
            if self.app._exit or (screen is self.app.screen and not busy and not stale):
                return

    async def idle(self):
        """Waits for the workers too."""
        await self.drawn()
        while self.app.jobs.running and not self.app._exit:
            with suppress(WorkerCancelled):
                await self.app.workers.wait_for_complete()
            await self.drawn()

    def send(self, *keys):
        """Types ahead, without waiting for anything."""
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            name = _character_to_key(key) if len(key) == 1 and not key.isalnum() else key
            self.app.post_message(events.Key(name, character))

    async def press(self, *keys):
        """Painting is most of a test's time, so a mere move is not waited for."""
        for number, key in enumerate(keys, 1):
            self.send(key)
            if key not in _MOVES or number == len(keys):
                await self.idle()

    async def type(self, text):
        self.send(*text)
        await self.idle()

    async def fill(self, text):
        """Edits the row or cell under the cursor."""
        self.send("space", *text)
        await self.press("enter")

    async def find(self, text):
        self.send("/", *text)
        await self.press("enter")

    async def seek(self, text):
        """Goes to what the palette finds first."""
        await self.press(":")
        self.send(*text)
        await self.press("enter")

    async def move_to(self, text):
        rows = self.app.screen.list
        lines = [rows._draw(row, 80).plain for row in rows.rows if not isinstance(row, Heading)]
        found = [number for number, line in enumerate(lines) if text in line]
        assert found, f"No row has {text!r} in it:\n{self.text}"
        await self.press("g", *"j" * found[0])

    async def open(self, section):
        await self.move_to(f"▸ {section}")
        await self.press("space")

    async def click(self, text, times=1):
        y, row = next((y, row) for y, row in enumerate(self.lines) if text in row)
        for _ in range(times):
            self.send_click(cell_len(row[: row.index(text)]), y)
        await self.idle()

    def send_click(self, x, y):
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))

    async def resize(self, width, height):
        size = Size(width, height)
        self.app._driver._size = size
        self.app.post_message(events.Resize(size, size))
        await self.drawn()

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def prose(self):
        """The words of each pane in turn, without line breaks, and then the whole screen's."""
        strips = self.app.screen._compositor.render_strips()
        regions = [pane.scrollable_content_region for pane in self.app.screen.query("Pane")]
        inside = (
            strip.crop(each.x, each.right).text
            for each in regions
            for strip in strips[each.y : each.bottom]
        )
        return " ".join(" ".join((*inside, self.text)).split())

    @property
    def cursor_line(self):
        rows = self.app.screen.list
        return rows.render_line(rows.cursor - rows.scroll_offset.y).text

    @property
    def step(self):
        return self.app.step.title


@asynccontextmanager
async def using(start, size=(80, 24), **arguments):
    app = GeneratorApp(Session(start, **arguments))
    async with app.run_test(size=size) as pilot:
        user = User(pilot)
        await user.idle()
        yield user
