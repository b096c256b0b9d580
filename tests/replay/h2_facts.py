"""The facts of a schema, from our model and from the real H2's catalog, in one form."""

import csv
import re
from itertools import zip_longest

from dbjavagenix_tui.schema.model import Generation, TableKind
from tests.replay import jars

_OWN = "UPPER(TABLE_SCHEMA) NOT IN (''INFORMATION_SCHEMA'', ''PG_CATALOG'')"
_OWN += " AND UPPER(TABLE_NAME) NOT LIKE ''DATABASECHANGE%''"
_VIEWS = "TABLES COLUMNS TABLE_CONSTRAINTS KEY_COLUMN_USAGE INDEXES INDEX_COLUMNS"
_ARGUMENTS = re.compile(r"\(.*\)|(?<=INTERVAL).*|^.* (?=ARRAY)|\[.*")


def run_scripts(url, *scripts):
    for script in scripts:
        jars.java("org.h2.tools.RunScript", "-url", url, "-script", script)


def real_facts(url, folder):
    """Also writes what SCRIPT NODATA prints to `dump.sql` in the folder."""
    queries = {name: f"{name} WHERE {_OWN}" for name in _VIEWS.split()}
    queries["REFERENTIAL_CONSTRAINTS"] = "REFERENTIAL_CONSTRAINTS"
    calls = (
        f"CALL CSVWRITE('{folder / name}', 'SELECT * FROM INFORMATION_SCHEMA.{query}');"
        for name, query in queries.items()
    )
    (folder / "ask.sql").write_text("".join(calls) + f"SCRIPT NODATA TO '{folder}/dump.sql'")
    run_scripts(url, folder / "ask.sql")

    def rows(name, **wanted):
        every = csv.DictReader((folder / name).read_text("utf-8").splitlines(keepends=True))
        found = ({key.upper(): value for key, value in row.items()} for row in every)
        found = [row for row in found if all(row[key] == wanted[key] for key in wanted)]
        return sorted(found, key=lambda row: int(row.get("ORDINAL_POSITION", 0)))

    def key_of(schema, name):
        used = rows("KEY_COLUMN_USAGE", CONSTRAINT_SCHEMA=schema, CONSTRAINT_NAME=name)
        return used[0]["TABLE_NAME"], tuple(each["COLUMN_NAME"] for each in used)

    facts = {}
    for table in rows("TABLES"):
        own = {key: table[key] for key in ("TABLE_SCHEMA", "TABLE_NAME")}
        is_view, keys = table["TABLE_TYPE"] == "VIEW", set()
        for each in rows("TABLE_CONSTRAINTS", **own):
            kind, place = (
                each["CONSTRAINT_TYPE"],
                (each["CONSTRAINT_SCHEMA"], each["CONSTRAINT_NAME"]),
            )
            if kind == "FOREIGN KEY":
                [to] = rows(
                    "REFERENTIAL_CONSTRAINTS", CONSTRAINT_SCHEMA=place[0], CONSTRAINT_NAME=place[1]
                )
                target = key_of(to["UNIQUE_CONSTRAINT_SCHEMA"], to["UNIQUE_CONSTRAINT_NAME"])[0]
                keys.add((kind, key_of(*place)[1], target, to["DELETE_RULE"] == "CASCADE"))
            elif kind != "CHECK":
                keys.add((kind, key_of(*place)[1]))
        for index in rows("INDEXES", IS_GENERATED="FALSE", **own):
            parts = rows("INDEX_COLUMNS", INDEX_NAME=index["INDEX_NAME"], **own)
            kind = "UNIQUE" if "UNIQUE" in index["INDEX_TYPE_NAME"] else "INDEX"
            keys.add((kind, tuple(each["COLUMN_NAME"] for each in parts)))
        columns = [_real_column(each, is_view) for each in rows("COLUMNS", **own)]
        facts[tuple(own.values())] = {"comment": table["REMARKS"], "columns": columns, "keys": keys}
    return facts


def _real_column(row, is_view):
    kind, size = row["DATA_TYPE"].upper(), None
    if re.match("CHARACTER|BINARY|VARCHAR", kind) and int(row["CHARACTER_MAXIMUM_LENGTH"]) < 10**9:
        size = int(row["CHARACTER_MAXIMUM_LENGTH"])
    elif kind == "NUMERIC" and int(row["NUMERIC_PRECISION"]) < 100_000:
        size = int(row["NUMERIC_PRECISION"]), int(row["NUMERIC_SCALE"])
    elif kind.startswith("TIME"):
        size = int(row["DATETIME_PRECISION"])
    if is_view:
        return row["COLUMN_NAME"], kind, size
    made = row["IDENTITY_GENERATION"] or ("COMPUTED" if row["GENERATION_EXPRESSION"] else "")
    default = row["COLUMN_DEFAULT"] not in ("", "NULL") or bool(row["DOMAIN_NAME"])
    flags = row["IS_NULLABLE"] == "YES", made, default, bool(row["COLUMN_ON_UPDATE"])
    return row["COLUMN_NAME"], kind, size, *flags, row["REMARKS"]


def our_facts(schema):
    facts = {}
    for table in schema.tables:
        keys = {("PRIMARY KEY", table.primary_key)} if table.primary_key else set()
        keys |= {("UNIQUE" if each.unique else "INDEX", each.columns) for each in table.indexes}
        for key in table.foreign_keys:
            keys.add(("FOREIGN KEY", key.columns, key.target.rpartition(".")[2], key.cascades))
        columns = [_our_column(each, table.kind is TableKind.VIEW) for each in table.columns]
        facts[table.schema, table.name] = {
            "comment": table.comment,
            "columns": columns,
            "keys": keys,
        }
    return facts


def _our_column(column, is_view):
    of = column.type
    kind, size = _ARGUMENTS.sub("", of.raw), of.length if (of.length or 0) < 10**9 else None
    if of.name == "numeric" and of.precision:
        size = of.precision, of.scale
    elif of.name.startswith("time"):
        size = of.precision if of.precision is not None else 6 * of.name.startswith("timestamp")
    if is_view:
        return column.name, kind, size
    made = {
        Generation.IDENTITY: "BY DEFAULT",
        Generation.IDENTITY_ALWAYS: "ALWAYS",
        Generation.COMPUTED: "COMPUTED",
    }.get(column.generation, "")
    flags = column.nullable, made, column.default is not None, column.on_update
    return column.name, kind, size, *flags, column.comment


def differences(schema, real):
    ours = our_facts(schema)
    found = [f"only one has {name}" for name in ours.keys() ^ real.keys()]
    for name in ours.keys() & real.keys():
        one, other = ours[name], real[name]
        found += [
            f"{name}: {a} replayed, {b} real"
            for a, b in zip_longest(one["columns"], other["columns"])
            if a != b
        ]
        found += [f"{name}: only one has {key}" for key in one["keys"] ^ other["keys"]]
        found += [f"{name}: its comment"] * (one["comment"] != other["comment"])
    return "\n".join(sorted(found))
