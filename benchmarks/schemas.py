"""Seeded schemas of any size: 15 columns a table, with keys, indexes and comments."""

import random
import re

_WORDS = re.findall(
    r"\w+",
    """account address asset batch branch budget carrier channel claim contract coupon customer
    device invoice ledger licence meter parcel payment policy product quota refund region route
    shipment supplier ticket vehicle voucher""",
)

# MySQL's spelling, then PostgreSQL's.
_TYPES = (
    ("varchar(40)", "varchar(40)"),
    ("varchar(200)", "varchar(200)"),
    ("int", "int"),
    ("bigint", "bigint"),
    ("decimal(12,2)", "numeric(12,2)"),
    ("tinyint(1)", "boolean"),
    ("date", "date"),
    ("datetime", "timestamp"),
    ("text", "text"),
)


def table_names(count):
    """They end in a plural, as real ones do, so that making it singular is part of the work."""
    return [f"{_WORDS[number % len(_WORDS)]}_{number:04}_records" for number in range(count)]


def statements(engine, count):
    """One script for each table. A table refers to one of those before it."""
    chance = random.Random(count)
    postgresql = engine == "postgresql"
    names = table_names(count)
    for number, name in enumerate(names):
        columns = {
            "id": "bigserial" if postgresql else "bigint AUTO_INCREMENT",
            "code": "varchar(30) NOT NULL",
            "parent_id": "bigint",
        }
        for word in chance.sample(_WORDS, 12):
            required = " NOT NULL" if chance.random() < 0.3 else ""
            columns[f"{word}_value"] = chance.choice(_TYPES)[postgresql] + required
        comments = {column: f"The {column.replace('_', ' ')} of {name}" for column in columns}
        lines = [
            f"{column} {kind}" + ("" if postgresql else f" COMMENT '{comments[column]}'")
            for column, kind in columns.items()
        ]
        parent = names[chance.randrange(number + 1)]
        lines += ["PRIMARY KEY (id)", "UNIQUE (code)"]
        lines.append(f"FOREIGN KEY (parent_id) REFERENCES {parent} (id)")
        table = f"CREATE TABLE {name} ({', '.join(lines)})"
        if postgresql:
            yield (
                f"{table}; CREATE INDEX ON {name} (parent_id);"
                f"COMMENT ON TABLE {name} IS 'Records of {name}';"
                + "".join(f"COMMENT ON COLUMN {name}.{c} IS '{t}';" for c, t in comments.items())
            )
        else:
            yield f"{table} COMMENT 'Records of {name}';"
