"""The schemas that applications are generated from, each with what its catalog cannot say."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from string import Template

from tests.databases import case_sql, dialect, public_sql
from tests.java.contract.resources import Hints

_SCHEMAS = Path(__file__).parent / "schemas"

_WORDS = {
    "mysql": {
        "identity": "BIGINT AUTO_INCREMENT PRIMARY KEY",
        "moment": "DATETIME",
        "switch": "TINYINT(1)",
    },
    "postgresql": {"identity": "BIGSERIAL PRIMARY KEY", "moment": "TIMESTAMP", "switch": "INT"},
    "sqlite": {"identity": "INTEGER PRIMARY KEY", "moment": "DATETIME", "switch": "BOOLEAN"},
}


@dataclass(frozen=True)
class Source:
    sql: Callable[[str], str]
    """The script for an engine."""
    hints: Hints = field(default_factory=Hints)
    by_dialect: dict[str, Hints] = field(default_factory=dict)
    """Hints to use instead on one engine."""
    recipe: str = ""
    leave: tuple[str, ...] = ()
    """Tables whose contract the recipe changes, and that have tests of their own."""
    reads_only: tuple[str, ...] = ()
    """Tables for which the suite cannot make a valid row."""


def _read(name):
    return (_SCHEMAS / name).read_text("utf-8")


def _cases(engine):
    return case_sql(engine) + _read(f"awkward.{dialect(engine)}.sql")


def _portable(name, engine):
    script = "".join(line for line in _read(name).splitlines(True) if not line.startswith("--"))
    return Template(script).substitute(_WORDS[dialect(engine)])


def _small(n):
    return n


def _in_2022_07(n):
    return datetime(2022, 7, 2, tzinfo=UTC) + timedelta(minutes=n)


SOURCES = {
    "cases": Source(
        _cases,
        Hints(
            values={
                **dict.fromkeys(("tile.w", "tile.h", "stock.amount"), _small),
                "hit.day": lambda n: (datetime(2026, 1, 1) + timedelta(days=n % 365)).date(),
            },
            secrets=("user.password_hash", "stock.api_token"),
        ),
    ),
    "conventions": Source(
        partial(_portable, "conventions.sql"),
        recipe=_read("conventions.toml"),
        leave=("sys_user", "sys_user_role", "lamp", "gadget", "reading"),
        reads_only=("sealed",),
    ),
    "variants": Source(
        partial(_portable, "variants.sql"), recipe=_read("variants.toml"), leave=("memo",)
    ),
    "sakila": Source(
        partial(public_sql, "sakila"),
        Hints(secrets=("staff.password",)),
        by_dialect={
            "sqlite": Hints(
                values={
                    "film.rating": lambda n: ("G", "PG", "PG-13", "R", "NC-17")[n % 5],
                    "film.special_features": lambda n: f"Trailers {n}",
                },
                triggered=("*.last_update",),
                secrets=("staff.password",),
            )
        },
    ),
    "pagila": Source(
        partial(public_sql, "pagila"),
        Hints(
            # The other partitions have foreign keys that the table itself does not declare.
            values={
                "film.release_year": lambda n: 1901 + n % 255,
                "payment.payment_date": _in_2022_07,
            },
            triggered=("*.last_update",),
            secrets=("staff.password",),
        ),
    ),
    "chinook": Source(partial(public_sql, "chinook")),
    "ruoyi": Source(partial(public_sql, "ruoyi"), Hints(secrets=("sys_user.password",))),
    "petclinic": Source(partial(public_sql, "petclinic")),
}
