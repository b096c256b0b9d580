"""What holds for any sequence of renames, drops, hand edits, deletions and choices."""

import re
from random import Random

import pytest

from dbjavagenix_tui.changes.choices import release, resolve, tick
from dbjavagenix_tui.changes.model import Side
from dbjavagenix_tui.changes.write import has_work, undo, write
from tests.bases import recorded_bases, stored_bases
from tests.changes.project import PAGES
from tests.changes.samples import BOOK

TABLES = ["a", "b", "c"]
NAMES = ["Book", "BOOK", "Shelf", "Rack", "Tag"]


def next_run(random):
    tables = random.sample(TABLES, random.randint(1, 3))
    names = list({name.lower(): name for name in random.sample(NAMES, 5)}.values())
    columns = {table: random.choice([BOOK, PAGES]) for table in tables}
    return {"names": dict(zip(tables, names, strict=False)), **columns}


def meddle(random, project, number):
    files = sorted(project.root.glob("src/**/*.java"))
    path = random.choice(files).relative_to(project.root) if files else None
    if path and random.random() < 0.6:
        project.put(path, f"{project.read(path)}// mine{number}\n")
    elif path and random.random() < 0.5:
        (project.root / path).unlink()
    elif not (project.root / (path := f"src/{random.choice(NAMES)}.java")).exists():
        project.put(path, f"// mine{number}\n")


def marks(project):
    texts = (path.read_text("utf-8") for path in project.root.glob("src/**/*.java"))
    return sorted(mark for text in texts for mark in re.findall(r"mine\d+", text))


def chosen(random, plan):
    def some():
        return [change.path for change in plan.changes if random.random() < 0.2]

    return tick(release(resolve(plan, some(), Side.MINE), some()), some(), False)


@pytest.mark.parametrize("seed", range(8))
def test_no_edit_is_lost_and_each_write_can_be_undone(empty, seed):
    random = Random(seed)
    for number in range(8):
        meddle(random, empty, number)
        before, mine, run = empty.state(), marks(empty), next_run(random)
        plan = empty.plan(**run)
        assert len({change.path for change in plan.changes}) == len(plan.changes)
        choosing = random.random() < 0.5
        plan = chosen(random, plan) if choosing else plan
        write(plan)
        assert marks(empty) == mine
        assert stored_bases(empty.root) == recorded_bases(empty.root)
        if not choosing:
            assert not empty.plan(**run).pending
        if has_work(plan) and random.random() < 0.3:
            undo(empty.root)
            assert empty.state() == before
