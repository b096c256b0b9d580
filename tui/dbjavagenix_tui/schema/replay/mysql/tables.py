"""Creates, renames and drops tables and views."""

from msgspec.structs import replace

from dbjavagenix_tui.schema.replay.log import RefusedError, UnclearError
from dbjavagenix_tui.schema.replay.mysql import definitions
from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor
from dbjavagenix_tui.schema.replay.mysql.definitions import Additions
from dbjavagenix_tui.schema.replay.mysql.keys import add_keys
from dbjavagenix_tui.schema.replay.mysql.queries import copied_columns, view_names
from dbjavagenix_tui.schema.replay.mysql.state import Column, Place, Server, Table, Type
from dbjavagenix_tui.schema.replay.mysql.types import in_charset

_QUERY = ("as", "select", "with", "ignore", "replace", "table", "( select", "( with")


def create_table(server: Server, cursor: Cursor, replacing: bool) -> None:
    optional = cursor.take("if not exists")
    place = server.place(cursor.qualified())
    if optional and place in server.tables:
        return
    table, added = Table(*place, server.charsets.get(place[0], "utf8mb4")), Additions()
    if cursor.at("like", "( like"):
        source = cursor.group() if cursor.at("(") else cursor
        source.expect("like")
        _copy(server, server.table(source.qualified()), table, added)
    elif cursor.at("(") and not cursor.at(*_QUERY):
        for item in cursor.group().items():
            if definitions.at_key(item):
                definitions.read_key(item, server, table, added)
            else:
                table.columns.append(definitions.read_column(item, server, added))
            item.finish()
    definitions.read_options(cursor, table)
    table.columns = [
        replace(each, type=in_charset(each.type, table.charset)) for each in table.columns
    ]
    if cursor.at(*_QUERY):
        _add_selected(server, table, cursor)
    cursor.finish()
    if not table.problem:
        if len({each.name.lower() for each in table.columns}) < max(len(table.columns), 1):
            raise RefusedError(f"{table.name} has no columns, or two of one name")
        add_keys(server, table, added, Table(*place))
    if replacing:
        server.tables.pop(place, None)
    server.add(table)
    for key in table.foreign_keys:
        server.referrers[key.target].add(table)


def _copy(server: Server, source: Table, table: Table, added: Additions) -> None:
    table.charset, table.engine, table.comment = source.charset, source.engine, source.comment
    table.problem, table.problem_place = source.problem, source.problem_place
    table.columns = [replace(each, former=()) for each in source.columns]
    table.indexes = list(source.indexes)
    checks = sorted(source.checks, key=lambda each: each.name.lower())
    added.checks = [each if server.mariadb else replace(each, name="") for each in checks]


def _add_selected(server: Server, table: Table, cursor: Cursor) -> None:
    cursor.take("ignore", "replace")
    cursor.take("as")
    try:
        selected = copied_columns(
            server, cursor.rest(), {each.name.lower() for each in table.columns}
        )
    except (UnclearError, RefusedError) as error:
        table.problem = f"the columns of {table.name} come from a query, and {error}"
        table.problem_place = server.log.place
        return
    names = {each.name.lower() for each in selected}
    own = [each for each in table.columns if each.name.lower() not in names]
    table.columns = own + [table.find(each.name) or each for each in selected]


def create_view(server: Server, cursor: Cursor, replacing: bool) -> None:
    optional = cursor.take("if not exists")
    view = Table(*server.place(cursor.qualified()), query_database=server.current)
    if optional and view.place in server.tables:
        return
    names = [item.name() for item in cursor.group().items()] if cursor.at("(") else []
    cursor.expect("as")
    view.query, view.renames_columns = cursor.rest(), bool(names)
    if not view.query:
        raise cursor.unclear()
    try:
        # The server writes out a * now, so columns that are added later stay out of the view.
        view.columns = [Column(name, Type("")) for name in names or view_names(server, view)]
    except (UnclearError, RefusedError) as error:
        view.problem = str(error)
    if replacing and (old := server.tables.get(view.place)) and old.query:
        del server.tables[view.place]
    server.add(view)


def drop_tables(server: Server, cursor: Cursor, views: bool) -> None:
    optional = cursor.take("if exists")
    for item in cursor.items():
        name = item.qualified()
        item.take("restrict", "cascade")
        item.finish()
        if not views and server.place(name) in server.temporary:
            server.temporary.remove(server.place(name))
            continue
        table = server.find(name) if optional else server.table(name)
        if table and bool(table.query) == views:
            del server.tables[table.place]
        elif table and not optional:
            raise RefusedError(f"{table.name} is not a {'view' if views else 'table'}")


def rename_table(server: Server, table: Table, place: Place) -> None:
    """Foreign keys to it follow, and so do the names that were made from its name."""
    old = table.place
    if place in server.tables:
        raise RefusedError(f"{place[1]} exists already")
    del server.tables[old]
    table.former = [*table.former, old]
    table.database, table.name = place
    server.tables[place] = table

    def following(name: str, mark: str) -> str:
        return place[1] + name[len(old[1]) :] if name.startswith(old[1] + mark) else name

    table.foreign_keys = [replace(k, name=following(k.name, "_ibfk_")) for k in table.foreign_keys]
    if not server.mariadb:
        table.checks = [replace(each, name=following(each.name, "_chk_")) for each in table.checks]
    for other in server.referrers.pop(old, ()):
        server.referrers[place].add(other)
        other.foreign_keys = [
            replace(key, target=place) if key.target == old else key for key in other.foreign_keys
        ]
