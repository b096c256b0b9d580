"""What holds for any edit and any change of the table."""

import re
from itertools import count
from random import Random

import pytest

from dbjavagenix_tui.changes.guard import Guard
from dbjavagenix_tui.changes.merge.files import merge
from dbjavagenix_tui.changes.merge.java import read_java
from dbjavagenix_tui.changes.merge.tree import Unparsable
from dbjavagenix_tui.changes.merge.xml import read_xml
from dbjavagenix_tui.changes.model import Change, Status
from tests.changes.samples import entity, mapper, record

ROUNDS = 30
NAMES = ["id", "title", "price", "day", "note", "size"]
TYPES = ["Long", "String", "BigDecimal", "LocalDate"]
JAVA_LINES = [
    "// mine{}",
    "/* mine{} */",
    "@Mine{}",
    "int mine{};",
    "void mine{}() {{}}",
    "mine{}();",
    "import a.Mine{};",
    "String mine{},",
    '+ "mine{}"',
]
XML_LINES = ["<!-- mine{} -->", '<if test="mine{}">x</if>', '<sql id="mine{}"/>', "AND mine{} = 1"]
FILES = {
    "Entity.java": (entity, read_java, JAVA_LINES),
    "Record.java": (record, read_java, JAVA_LINES),
    "Mapper.xml": (mapper, read_xml, XML_LINES),
    "notes.txt": (entity, str, ["mine{}"]),
}


def two_tables(random):
    old = {name: random.choice(TYPES) for name in random.sample(NAMES, random.randint(1, 4))}
    new = list(old.items())
    for _ in range(random.randint(1, 3)):
        if len(new) > 1 and random.random() < 0.4:
            new.pop(random.randrange(len(new)))
        else:
            new.insert(random.randint(0, len(new)), (random.choice(NAMES), random.choice(TYPES)))
    return old, dict(new)


def hand_edited(random, text, read, patterns):
    """Adds lines, changes words and removes lines, keeping only what still parses."""
    numbers = count()
    for _ in range(8):
        lines = text.split("\n")
        at, number, dice = random.randrange(len(lines)), next(numbers), random.random()
        if dice < 0.7:
            lines.insert(at, random.choice(patterns).format(number))
        elif dice < 0.85:
            lines[at] = re.sub(r"\w+(?=\W*$)", f"mine{number}", lines[at])
        else:
            del lines[at]
        try:
            read("\n".join(lines))
        except Unparsable:
            continue
        text = "\n".join(lines)
    return text


def cases(path):
    generate, read, patterns = FILES[path]
    for seed in range(ROUNDS):
        random = Random(seed)
        base, new = map(generate, two_tables(random))
        yield base, hand_edited(random, base, read, patterns), new


def marks(text):
    return sorted(re.findall(r"[mM]ine\d+", text))


@pytest.mark.slow
@pytest.mark.parametrize("path", FILES)
def test_no_edit_is_lost_and_a_second_run_changes_nothing(path):
    read = FILES[path][1]
    merges = 0
    for base, mine, new in cases(path):
        merged = merge(path, base, mine, new)
        assert marks(merged.mine) == marks(mine), merged.text
        read(merged.mine)
        read(merged.generated)
        if merged.conflict:
            assert "<<<<<<< mine" in merged.text
            continue
        merges += 1
        change = Change(path, "", "", "", Status.MERGE, mine, base, new, merged.text, ticked=True)
        assert list(Guard((), ()).lost_lines(change, merged.text)) == []
        for line in set(mine.split("\n")) - set(base.split("\n")):
            if re.match(r"\S.*[mM]ine\d|[mM]ine\d", line) and not line.startswith(
                ("public", "package")
            ):
                assert line.removesuffix(",") in merged.text
        assert merge(path, new, merged.text, new).text == merged.text
    assert merges > ROUNDS / 4


@pytest.mark.slow
@pytest.mark.parametrize("path", FILES)
def test_with_one_side_unchanged_the_other_side_results(path):
    read = FILES[path][1]
    for base, mine, new in cases(path):
        assert merge(path, base, base, new).text == new
        assert merge(path, base, mine, base).text == mine
        if read is not str:
            # Layout is no change either, and this way through is the real merge.
            assert merge(path, base, base + "\n", new).text == new + "\n"
            assert merge(path, base, mine, base + "\n").text.rstrip() == mine.rstrip()
            reformatted = re.sub(r"\n\s*", "\n", base)
            assert read(merge(path, base, reformatted, new).text).tokens == read(new).tokens
