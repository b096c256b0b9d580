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

# Keys to tables that come later, which SQLite takes only at once and the others only afterwards.
_LATE_KEYS = {
    "head_key": ("office", "FOREIGN KEY (head_id) REFERENCES person (id)"),
    "first_key": ("plan", "FOREIGN KEY (first_id) REFERENCES plan_item (id)"),
    "start_key": ("route", "FOREIGN KEY (start_code) REFERENCES route_part (code)"),
}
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
        "exact": "VARCHAR(20) COLLATE utf8mb4_bin",
        "blind": "VARCHAR(20) COLLATE utf8mb4_general_ci",
        "blind_setup": "",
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
        "exact": "VARCHAR(20)",
        "blind": "CITEXT",
        "blind_setup": "CREATE EXTENSION citext;",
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
        "exact": "VARCHAR(20)",
        "blind": "VARCHAR(20) COLLATE NOCASE",
        "blind_setup": "",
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
    edit: Callable[[Path], None] | None = None
    """Changes the generated code by hand. The code is then generated again."""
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
    words, at_once = dict(_WORDS[dialect(engine)]), engine == "sqlite"
    for word, (table, key) in _LATE_KEYS.items():
        words[word] = f", {key}" if at_once else ""
        words[f"add_{word}"] = "" if at_once else f"ALTER TABLE {table} ADD {key};"
    return Template(script).substitute(words)


def _add_the_total(root):
    """The business rule of test_losses.py, written where the generated comment says."""
    [path] = root.rglob("BillServiceImpl.java")
    rule = "entity.setTotal(entity.getLines().stream().mapToInt(BillLine::getAmount).sum());"
    text, count = re.subn("// A business rule goes here.*", rule, path.read_text("utf-8"))
    assert count == 1
    path.write_text(text, "utf-8")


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
        recipe=_read("shop.toml"),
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
        leave=(
            *("archive", "invoice_skill", "vault", "shelf", "shelf_item", "shelf_line"),
            *re.findall(r"CREATE TABLE (\w+)", _read("relations.sql").split("never lose")[1]),
        ),
        edit=_add_the_total,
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
