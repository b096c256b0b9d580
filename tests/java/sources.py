"""The schemas that applications are generated from, each with what its catalog cannot say."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import partial
from pathlib import Path
from string import Template

from tests.databases import case_sql, dialect, public_sql
from tests.java.contract.resources import Hints

_SCHEMAS = Path(__file__).parent / "schemas"

_HEAD_KEY = "FOREIGN KEY (head_id) REFERENCES person (id)"
_ADD_HEAD_KEY = f"ALTER TABLE office ADD {_HEAD_KEY};"
_WORDS = {
    "mysql": {
        "identity": "BIGINT AUTO_INCREMENT PRIMARY KEY",
        "moment": "DATETIME",
        "switch": "TINYINT(1)",
        "uuid": "CHAR(36)",
        "blob": "LONGBLOB",
        "json": "JSON",
        "length": "CHAR_LENGTH",
        "small_key": "BIGINT",
        "head_key": "",
        "add_head_key": _ADD_HEAD_KEY,
    },
    "postgresql": {
        "identity": "BIGSERIAL PRIMARY KEY",
        "moment": "TIMESTAMP",
        "switch": "INT",
        "uuid": "UUID",
        "blob": "BYTEA",
        "json": "JSONB",
        "length": "LENGTH",
        "small_key": "INT",
        "head_key": "",
        "add_head_key": _ADD_HEAD_KEY,
    },
    "sqlite": {
        "identity": "INTEGER PRIMARY KEY",
        "moment": "DATETIME",
        "switch": "BOOLEAN",
        "uuid": "UUID",
        "blob": "BLOB",
        "json": "JSON",
        "length": "LENGTH",
        "small_key": "INT",
        "head_key": f", {_HEAD_KEY}",
        "add_head_key": "",
    },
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


def _case(name):
    return (_SCHEMAS.parents[1] / f"cases/{name}.postgresql.sql").read_text("utf-8")


def _cases(engine):
    return case_sql(engine) + _read(f"awkward.{dialect(engine)}.sql")


def _portable(name, engine):
    script = "".join(line for line in _read(name).splitlines(True) if not line.startswith("--"))
    return Template(script).substitute(_WORDS[dialect(engine)])


def _small(n):
    return n


def _small_count(n):
    return n % 999 + 1


def _one_of(*values):
    return lambda n: values[n % len(values)]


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
    "shop": Source(
        lambda engine: _case("shop") + _case("defaults"),
        Hints(
            values={
                "app_users.role": _one_of("ADMIN", "STAFF", "VIEWER"),
                "customers.email": lambda n: f"{n}@example.com",
                "payments.method": _one_of("CARD", "SEPA", "INVOICE"),
                **dict.fromkeys(("order_lines.quantity", "stock_levels.on_hand"), _small_count),
                "order_lines.unit_price": Decimal,
            },
            secrets=("app_users.password_hash",),
        ),
        leave=tuple(re.findall(r"create table (\w+)", _case("defaults"))),
    ),
    "relations": Source(
        partial(_portable, "relations.sql"),
        Hints(
            values={
                "document.kind": _one_of("a.b", "it's", "{x}"),
                "document.copies": _one_of(1, 2, 5),
                "document.ratio": lambda n: Decimal(n % 99 + 1) / 100,
                "document.slug": lambda n: f"slug-{n}",
            },
            secrets=("badge.api_token", "*.password"),
        ),
        recipe=_read("relations.toml"),
        leave=("archive", "invoice_skill", "vault", "shelf", "shelf_item", "shelf_line"),
    ),
    "clashes": Source(
        partial(_portable, "clashes.sql"), recipe="[options]\nids_as_strings = true\n"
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
