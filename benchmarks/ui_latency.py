"""How soon the UI answers a key with 10,000 tables of 15 columns: python -m benchmarks.ui_latency

The app is a whole process on a pseudo-terminal of 120x40. A key's time ends with the last output
that changes the screen, which an emulator works out afterwards. Each run of keys is repeated, and
a key's time is its median.
"""

import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pyte

from benchmarks.schemas import statements
from benchmarks.terminal import Terminal
from dbjavagenix_tui.workflow.new_project.starters import open_demo

_SIZE = (120, 40)
_ROUNDS = 5
_PAGE_DOWN, _ERASE, _ENTER = "\x1b[6~", "\x7f", "\r"
_MOVING = (*"j" * 12, *[_PAGE_DOWN] * 3, "G", "g")
_TYPING = ("/", *"invoice_01", *[_ERASE] * 10, *"p*_0?1*", *[_ERASE] * 7, _ENTER)


class _User:
    def __init__(self, terminal):
        self._terminal = terminal
        self._screen = pyte.Screen(*_SIZE)
        self._stream = pyte.ByteStream(self._screen)

    def wait_for(self, text, keys="", rest=1.0):
        """The seconds until the text shows."""
        started = time.perf_counter()
        self._terminal.send(keys)
        seen = self._terminal.until(text)
        seconds = time.perf_counter() - started
        self._stream.feed(seen + b"".join(piece for _, piece in self._terminal.during(rest)))
        return seconds

    def press(self, key, rows=slice(None), watched=0.25):
        """The seconds until those rows have stopped changing."""
        self._terminal.send(key)
        shown, changed = self._cells(rows), None
        for seconds, piece in self._terminal.during(watched):
            self._stream.feed(piece)
            if (now := self._cells(rows)) != shown:
                shown, changed = now, seconds
        if changed is None:
            raise SystemExit(f"{key!r} changed nothing:\n" + "\n".join(self._screen.display))
        return changed

    def _cells(self, rows):
        return [dict(self._screen.buffer[y]) for y in range(self._screen.lines)[rows]]

    def measure(self, name, keys, **how):
        rounds = [[self.press(key, **how) for key in keys] for _ in range(_ROUNDS)]
        each = [statistics.median(times) for times in zip(*rounds, strict=True)]
        figures = (statistics.median(each), max(each), max(map(max, rounds)))
        cells = " | ".join(f"{seconds * 1000:.0f} ms" for seconds in figures)
        print(f"| {name} | {len(keys)} | {cells} |", flush=True)


def _database(path, tables):
    creates = (script.partition(";")[0] for script in statements("postgresql", tables))
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            f"BEGIN; {';'.join(creates).replace('bigserial', 'INTEGER')}; COMMIT"
        )


def _measure(user):
    user.wait_for("big.db")
    user.wait_for(" ticked", _ENTER)
    print("| Keys | Count | Median key | Slowest key | Slowest press |\n|---|--:|--:|--:|--:|")
    user.measure("Tables: move", _MOVING)
    user.measure("Tables: move, with the diagram", ("v", *"jjjjjj", "g", "["))
    user.measure("Tables: tick one, all, a prefix, the rest", "  aappii")
    user.measure("Tables: type in the filter", _TYPING)
    user.press("a")
    started = time.perf_counter()
    first = user.wait_for("com.example", "4", rest=0.5)
    # The status line shows the progress meanwhile.
    user.measure("Preview: move while the rest renders", "jjkk", rows=slice(-2))
    whole = time.perf_counter() - started + user.wait_for(" to write")
    user.measure("Preview: move", _MOVING)
    user.press(_PAGE_DOWN)
    user.measure("Preview: type in the filter", _TYPING)
    # The count of files to write, on the list's border, follows from a thread.
    user.measure("Preview: tick one", "  ", rows=slice(-3), watched=1)
    print(f"\nPreview showed its first file after {first:.2f} s, and all after {whole:.0f} s.")


def main(tables):
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "big.db")
        _database(database, tables)
        arguments = ("-m", "dbjavagenix_tui", "--url", database)
        terminal = Terminal(arguments, open_demo(Path(folder)), _SIZE)
        try:
            _measure(_User(terminal))
        finally:
            terminal.stop()


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
