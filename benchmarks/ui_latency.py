"""How soon the UI answers a key with 10,000 tables of 15 columns: python -m benchmarks.ui_latency

The app runs without a terminal, at 120x40. A key's time ends when the screen has been composed
again. CPU is the UI thread's own; wall time also holds what else the machine was doing.
"""

import asyncio
import os
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.schemas import statements
from dbjavagenix_tui.ui.launch import shorten_pauses
from dbjavagenix_tui.workflow.starting import open_demo
from tests.ui.driving import using


def _database(path, tables):
    creates = (script.partition(";")[0] for script in statements("postgresql", tables))
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            f"BEGIN; {';'.join(creates).replace('bigserial', 'INTEGER')}; COMMIT"
        )


async def _keys(user, name, *keys):
    cpu, wall = [], []
    for key in keys:
        started = time.thread_time(), time.perf_counter()
        user.send(key)
        await user.drawn()
        cpu.append(time.thread_time() - started[0])
        wall.append(time.perf_counter() - started[1])
    figures = (statistics.median(cpu), max(cpu), statistics.median(wall))
    cells = " | ".join(f"{each * 1000:.0f} ms" for each in figures)
    print(f"| {name} | {len(keys)} | {cells} |", flush=True)


async def _measure(root, database):
    typing = (*"invoice_01", *["backspace"] * 10, *"p*_0?1*", *["backspace"] * 7)
    async with using(root, (120, 40), url=str(database)) as user:
        await user.press("enter")
        print("| Keys | Count | Median CPU | Worst CPU | Median wall |\n|---|--:|--:|--:|--:|")
        await _keys(user, "Tables: move", *"j" * 40, *["pagedown"] * 10, "G", "g")
        await _keys(user, "Tables: move, with the diagram", "v", *"j" * 20, "[")
        await _keys(user, "Tables: tick one, all, a prefix, the rest", *["space", *"apifa"] * 4)
        await _keys(user, "Tables: type in the filter", "/", *typing, "enter")
        while len(user.session.ticked) < len(user.session.schema.tables):
            await user.press("a")
        started = time.perf_counter()
        user.send("4")
        while "package com.example" not in user.text:
            await user.drawn()
        first = time.perf_counter() - started
        await _keys(user, "Preview: move while the rest renders", *"jjjjjjjj", *"kkkkkkkk")
        await user.settle()
        whole, files = time.perf_counter() - started, len(user.session.draft.plan.changes)
        await _keys(user, "Preview: move", *"j" * 40, *["pagedown"] * 10, "G", "g")
        await _keys(user, "Preview: open the recipe, a line for each table", "j")
        await user.press("j", "j")
        await _keys(user, "Preview: tick one", *["space"] * 6)
        await user.settle()
        await _keys(user, "Preview: type in the filter", "/", *typing, "enter")
    print(f"\nPreview showed its first file after {first:.2f} s,", end=" ")
    print(f"and the Plan of {files:,} files after {whole:.0f} s (wall time).")


def main(tables):
    shorten_pauses()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        _database(Path(folder, "big.db"), tables)
        asyncio.run(_measure(open_demo(Path(folder)), Path(folder, "big.db")))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
