"""The one table of keys agrees with the screens and with the manual."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.session import Step

SECTIONS = {
    "Keys on every screen": (*keys.EVERYWHERE, *keys.MOVING),
    "Keys in a field": keys.TYPING,
    **{step.title: getattr(keys, step.name) for step in Step},
}
NOT_ALWAYS_DELIVERED = re.compile(r"escape|ctrl\+.*|f\d+")


@pytest.mark.parametrize("title", SECTIONS)
def test_the_manual_lists_the_keys_as_they_are(title):
    manual = (Path(__file__).parents[2] / "docs/screens.md").read_text("utf-8")
    section = manual.split(f"\n## {title}\n")[1].split("\n## ")[0]
    rows = [f"| `{'` `'.join(key.names)}` | {key.help} |" for key in SECTIONS[title]]
    assert "\n".join(["| Key | Does |", "|---|---|", *rows]) + "\n\n" in section + "\n"


@pytest.mark.parametrize("step", Step)
def test_each_key_of_a_screen_does_one_thing_that_exists(step):
    module = import_module(f"dbjavagenix_tui.ui.{step.name.lower()}.screen")
    screen = getattr(module, f"{step.title}Screen")
    table = (*screen.KEYS, *screen.SHARED_KEYS, *keys.MOVING)
    pressed = [name for key in table for name in key.keys.split(",")]
    assert len(pressed) == len(set(pressed))
    for key in table:
        assert hasattr(screen, f"action_{key.action.partition('(')[0]}")
        if key.action != "interrupt":
            assert not all(map(NOT_ALWAYS_DELIVERED.fullmatch, key.keys.split(",")))
