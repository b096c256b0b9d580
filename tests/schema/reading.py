"""Short ways to open a database and look at what was read."""

from pathlib import Path

import pytest

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.address import parse_url
from dbjavagenix_tui.schema.database import Database
from tests.databases import PASSWORD


def open_database(url):
    return Database(parse_url(str(url), Path("/")))


def columns(table):
    return {column.name: column for column in table.columns}


def failure(call, *arguments, **keywords):
    """The UserError that the call raises, which must not hold the password."""
    with pytest.raises(UserError) as raised:
        call(*arguments, **keywords)
    assert PASSWORD not in f"{raised.value} {raised.value!r} {raised.value.__cause__!r}"
    return raised.value


def assert_defaults_work_in_an_insert(database, quote='"'):
    """Row 1 of table `d` takes its defaults from the database, and row 2 from what was read."""
    [table] = [t for t in open_database(database.url).read_schema().tables if t.name == "d"]
    others = table.columns[1:]
    assert all(column.default is not None and not column.generated for column in others)
    names = ", ".join(f"{quote}{column.name}{quote}" for column in others)
    database.execute("INSERT INTO d (id) VALUES (1)")
    database.query(
        f"INSERT INTO d (id, {names}) VALUES (2, {', '.join(c.default for c in others)})"
    )
    natural, spelled = database.query(f"SELECT {names} FROM d ORDER BY id")
    wrong = [(c, got) for c, got, want in zip(others, spelled, natural, strict=True) if got != want]
    assert not wrong, wrong
