"""No SQL file gives a traceback: valid statements are damaged at random, and replayed."""

import random
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.replay.log import Log, RefusedError, UnclearError
from dbjavagenix_tui.schema.replay.model import Product, SqlFiles
from dbjavagenix_tui.schema.replay.read import start_replay
from dbjavagenix_tui.schema.replay.scripts import Role, Script
from dbjavagenix_tui.schema.replay.statements import read_statements
from tests.replay.comparing import replay
from tests.replay.test_liquibase import MASTER, SETTINGS

TESTS = Path(__file__).parent.parent
WORD = re.compile(r"\w+|\s+|.", re.DOTALL)
ODD = ["(", ")", "()", ",", ";", "'", "''", '""', "``", ".", "*", "NULL", "0", "-1", "1e999", "é"]
ODD += ["9" * 5000, "$1", "[]", "=>", "@", "\\", "\0", "²"]


def samples(engine):
    name = f"*{Product(engine).engine}.sql"
    return sorted([*TESTS.glob(f"replay/histories/{name}"), *TESTS.glob(f"cases/{name}")])


def damaged(text, others, chance):
    words = WORD.findall(text)
    if chance.random() < 0.4:  # Another word in a word's place often leaves the syntax right.
        places = [at for at, word in enumerate(words) if word[0].isalnum()] or [0]
        words[chance.choice(places)] = chance.choice(
            re.findall(r"\w+", chance.choice(others)) or ODD
        )
        return "".join(words)
    for _ in range(chance.choice((1, 1, 2))):
        at = chance.randrange(len(words) + 1)
        donor = WORD.findall(chance.choice(others))
        start = chance.randrange(len(donor))
        piece = donor[start : start + chance.choice((1, 1, 3, 7))]
        new = chance.choice(([], [" ", chance.choice(ODD), " "], [" ", *piece, " "], piece))
        words[at : at + chance.choice((0, 1, 1, 1, 3, 5, 999))] = new
    return "".join(words)


def faults(engine, seed):
    """Each exception that is none of ours, with the statement that raised it."""
    chance = random.Random(seed)
    [path] = chance.choices(samples(engine), [each.stat().st_size for each in samples(engine)])
    files = SqlFiles((path,), Product(engine), path.parent)
    state = start_replay(files, Log())
    state.begin_file()
    texts = [each.text for each in read_statements(files, Script(path, Role.PLAIN), state.is_whole)]
    if seed % 3 == 2:
        texts += chance.choices(texts, k=len(texts))
    steps = [(state.run, t) for text in texts for t in (damaged(text, texts, chance), text)]
    for step, argument in (*steps, (state.schema, ())):
        try:
            with suppress(UnclearError, RefusedError, UserError):
                step(argument)
        except Exception as error:  # noqa: BLE001
            yield argument, error


@pytest.mark.parametrize("seeds", [3, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize("engine", list(Product))
def test_a_damaged_statement_is_replayed_or_refused(engine, seeds):
    assert [fault for seed in range(seeds) for fault in faults(engine, seed)] == []


@pytest.mark.parametrize("engine", list(Product))
def test_a_damaged_file_is_read_or_named(engine, tmp_path):
    chance, outcomes = random.Random(1), set()
    for _ in range(25):
        text = chance.choice(samples(engine)).read_text("utf-8")[:3000]
        (tmp_path / "a.sql").write_text(damaged(text, [text], chance), "utf-8")
        try:
            outcomes.add(bool(replay(engine, tmp_path / "a.sql").tables))
        except UserError as error:
            outcomes.add("a.sql" in str(error))
    assert outcomes == {True}


@pytest.mark.parametrize("rounds", [15, pytest.param(600, marks=pytest.mark.slow)])
@pytest.mark.parametrize("engine", ["mysql", "postgresql", "h2"])
def test_a_damaged_changelog_is_read_or_named(engine, rounds, tmp_path):
    chance, outcomes = random.Random(1), set()
    shutil.copytree(MASTER.parent, tmp_path, dirs_exist_ok=True)
    for file in chance.choices(sorted(tmp_path.rglob("*.*")), k=rounds):
        text = file.read_text("utf-8")
        file.write_text(damaged(text, [text], chance), "utf-8")
        try:
            outcomes.add(bool(replay(engine, tmp_path / MASTER.name, liquibase=SETTINGS).tables))
        except UserError as error:
            outcomes.add(error.title.startswith("Cannot re"))
        file.write_text(text, "utf-8")
    assert outcomes == {True}
