"""Compares the schema that a replay gives with the one that a real server makes of the same SQL."""

from pathlib import Path

from msgspec import structs

from dbjavagenix_tui.schema.lineage import origins_of
from dbjavagenix_tui.schema.replay.model import Product, SqlFiles
from dbjavagenix_tui.schema.replay.read import read_sql
from tests.codegen.generating import read


def replay(engine, *paths, schemas=(), **settings):
    root = paths[0] if paths[0].is_dir() else paths[0].parent
    return read_sql(SqlFiles(paths, Product(engine), root, **settings), schemas)


def replay_text(engine, folder: Path, sql, **settings):
    (folder / "schema.sql").write_text(sql, "utf-8")
    return replay(engine, folder / "schema.sql", **settings)


def differences(replayed, database):
    """Each fact of the schema model that is not the same, in words."""
    live = read(database)
    ours = {table.id: table for table in replayed.tables}
    theirs = {table.id: table for table in live.tables if table.id not in replayed.unread}
    found = [f"only one has {name}" for name in ours.keys() ^ theirs.keys()]
    for name in sorted(ours.keys() & theirs.keys()):
        one, other = ours[name], theirs[name]
        if one.schema == replayed.default_schema:  # The server has named the database.
            one = structs.replace(one, schema=live.default_schema)
        if one.definition and not replayed.unread:  # Each server prints a query in its own way.
            traced = origins_of(replayed, one)
            for column, origins in origins_of(live, other).items():
                found += (f"{name}.{column} lacks {e}" for e in origins.difference(traced[column]))
        one, other = (structs.replace(each, definition="") for each in (one, other))
        if one.checks != other.checks:
            one = _rewritten(one, database)
        if one.checks != other.checks:  # A check's text may show its columns' former types.
            one, other = _rewritten(one, database), _rewritten(other, database)
        found += _differing(name, one, other)
    return found


def _differing(place, ours, theirs):
    if ours == theirs:
        return
    if hasattr(ours, "__struct_fields__") and type(ours) is type(theirs):
        for field in ours.__struct_fields__:
            yield from _differing(f"{place}.{field}", getattr(ours, field), getattr(theirs, field))
    elif isinstance(ours, tuple) and all(hasattr(each, "name") for each in (*ours, *theirs)):
        names = [[each.name for each in side] for side in (ours, theirs)]
        if names[0] != names[1]:
            yield f"{place}: {names[0]} replayed, {names[1]} live"
        else:
            for one, other in zip(ours, theirs, strict=True):
                yield from _differing(f"{place}.{one.name}", one, other)
    else:
        yield f"{place}: {ours!r} replayed, {theirs!r} live"


def _rewritten(table, database):
    """Gives the conditions to a copy of the table, and reads them back."""
    quote = '"' if database.engine == "postgresql" else "`"
    name = ".".join(
        quote + part.replace(quote, quote * 2) + quote for part in (table.schema, table.name)
    )
    checks = [
        f"ADD CONSTRAINT probe_{n:03} CHECK ({c.condition})" for n, c in enumerate(table.checks)
    ]
    if not checks:
        return table
    with database.connect() as connection:
        cursor = connection.cursor()
        if database.engine == "postgresql":
            cursor.execute(f"CREATE TEMPORARY TABLE probe (LIKE {name})")
            cursor.execute(f"ALTER TABLE probe {', '.join(checks)}; SET search_path = ''")
            cursor.execute(
                "SELECT pg_get_expr(conbin, conrelid) FROM pg_constraint "
                "WHERE conrelid = 'probe'::regclass ORDER BY conname"
            )
            printed = [condition for (condition,) in cursor.fetchall()]
        else:
            cursor.execute(f"CREATE TABLE probe LIKE {name}; ALTER TABLE probe {', '.join(checks)}")
            while cursor.nextset():
                pass
            [copy] = [each for each in read(database).tables if each.id == "probe"]
            printed = [each.condition for each in copy.checks if each.name.startswith("probe_0")]
            cursor.execute("DROP TABLE probe")
    pairs = zip(table.checks, printed, strict=True)
    checks = tuple(structs.replace(check, condition=condition) for check, condition in pairs)
    return structs.replace(table, checks=checks)
