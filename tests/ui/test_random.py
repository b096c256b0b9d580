"""Thousands of random keys, clicks and resizes: no crash, and no write but from Write."""

import random

import pytest
from textual import events

from dbjavagenix_tui.changes import write
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui.app import GeneratorApp
from dbjavagenix_tui.ui.connect import projects
from dbjavagenix_tui.ui.preview import decisions
from dbjavagenix_tui.ui.tables.export import Export
from dbjavagenix_tui.workflow.build import compiler
from dbjavagenix_tui.workflow.sources import connection
from tests.ui.awkward import AWKWARD
from tests.ui.driving import using

EVENTS = 1100
SIZES = [(80, 24), (80, 12), (200, 50), (130, 20), (40, 8), (12, 4), (1, 1)]
KEYS = [
    *["enter"] * 10,
    *["space"] * 8,
    *["j"] * 6,
    *["tab", "backspace", "4", "5"] * 3,
    *"123kghlGJKaipfvzexrdDsFmtowcnNbuyq/?:+[]*~.=,@中\x1b",
    *("escape", "ctrl+c", "shift+tab", "up", "down", "left", "right", "pageup", "pagedown", "end"),
]


@pytest.fixture
def fenced(conflicted, monkeypatch):
    """Only the project's own SQLite file is in reach: no host, editor, build or other folder."""
    conflicted.sql(AWKWARD)
    log_in = connection.log_in

    def refuse(*arguments):
        raise UserError("Refused", "this test allows [/] none.")

    def own_file_only(source, *rest):
        own = source.address and source.address.url == f"sqlite:///{conflicted.root}/demo.db"
        return (log_in if own else refuse)(source, *rest)

    monkeypatch.setattr(connection, "log_in", own_file_only)
    monkeypatch.setattr(
        decisions, "edit_text", lambda app, name, text: text.replace("Long", "long")
    )
    monkeypatch.setattr(compiler.Build, "run", refuse)
    monkeypatch.setattr(Export, "_save", refuse)
    monkeypatch.setattr(projects, "try_demo", refuse)
    monkeypatch.setattr(GeneratorApp, "quit", lambda app: None)
    return conflicted


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
async def test_random_input_never_crashes_and_writes_only_from_write(fenced, monkeypatch, seed):
    chance = random.Random(seed)
    expected, steps, writes = [fenced.snapshot()], set(), []

    def watched(function):
        """Between two writes, nothing else may have changed a file."""

        def call(*arguments):
            assert fenced.snapshot() == expected[-1]
            writes.append(user.step)
            try:
                return function(*arguments)
            finally:
                expected.append(fenced.snapshot())

        return call

    monkeypatch.setattr(write, "write", watched(write.write))
    monkeypatch.setattr(write, "undo", watched(write.undo))
    async with using(fenced.root) as user:
        await user.press("enter", "2", "space", "enter", "enter", "enter", "enter")
        assert writes == ["Write"]
        for _ in range(EVENTS):
            roll = chance.random()
            if roll < 0.02:
                await user.resize(*chance.choice(SIZES))
            elif roll < 0.06:
                user.send_click(*map(chance.randrange, user.app.size))
            elif roll < 0.07:
                user.app.post_message(
                    events.Paste(chance.choice(["a[/]b\n\x1b[2J", "", "demo.db"]))
                )
            else:
                user.send(chance.choice(KEYS))
            # Most keys are typed ahead of the screen, and some while a job runs.
            if (pause := chance.random()) < 0.12:
                await (user.idle() if pause < 0.1 else user.drawn())
                steps.add(user.step)
        await user.idle()
    assert fenced.snapshot() == expected[-1]
    assert set(writes) == {"Write"}
    assert len(steps) == 5
