"""What the functions of PostGIS and TimescaleDB do to a table, as plain SQL."""

from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.state import Database, Table
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, inner, kind, quoted


def equivalent(database: Database, call: Node) -> str | None:
    """None if the function is another, or if its arguments are not constants."""
    function = trees.words(call.funcname)[-1]
    named = {
        each.named_arg_expr.name: _constant(each.named_arg_expr.arg)
        for each in call.args
        if each.HasField("named_arg_expr")
    }
    values = [_constant(each) for each in call.args if not each.HasField("named_arg_expr")]
    if function == "create_hypertable":
        given = dict(zip(("relation", "time_column_name"), values, strict=False)) | named
        return _hypertable(database, given)
    if named or None in values:
        return None
    if function == "addgeometrycolumn":
        match [each for each in values if not isinstance(each, bool)]:
            case [*table, str(column), int(srid), str(shape), int(dimensions)] if shape.isalpha():
                shape += {3: "" if shape[-1] in "mM" else "Z", 4: "ZM"}.get(dimensions, "")
                arguments = f"{shape},{srid}" if srid > 0 else shape
                return f"ALTER TABLE {_name(table)} ADD {quoted(column)} geometry({arguments})"
    if function == "dropgeometrycolumn" and len(values) > 1:
        return f"ALTER TABLE {_name(values[:-1])} DROP {_name(values[-1:])}"
    return f"DROP TABLE IF EXISTS {_name(values)}" if function == "dropgeometrytable" else None


def _hypertable(database: Database, given: dict[str, object]) -> str | None:
    name, column = given.get("relation"), given.get("time_column_name", given.get("dimension"))
    if not (isinstance(name, str) and isinstance(column, str)):
        return None
    table = database.get(Table, trees.name_parts(name))
    sql = f"ALTER TABLE {table} ALTER {quoted(column)} SET NOT NULL;"
    indexed = any([each.name for each in index.columns] == [column] for index in table.indexes)
    if indexed or given.get("create_default_indexes") is False:
        return sql
    return f"{sql} CREATE INDEX ON {table} ({quoted(column)} DESC)"


def _constant(node: Node) -> object:
    value = inner(node)
    if kind(value) == "TypeCast":
        return _constant(value.arg)
    if kind(value) == "FuncCall" and trees.words(value.funcname)[-1] == "by_range" and value.args:
        return _constant(value.args[0])
    field = value.WhichOneof("val") if kind(value) == "A_Const" else None
    return getattr(getattr(value, field), field) if field else None


def _name(parts: list[object]) -> str:
    """PostGIS takes a catalog, a schema and a name apart, of which the first two may be empty."""
    return ".".join(quoted(str(each)) for each in parts[-2:] if each)
