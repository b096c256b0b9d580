"""Types, domains, sequences, extensions and comments."""

from collections.abc import Sequence

from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.log import RefusedError
from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.defaults import read_default
from dbjavagenix_tui.schema.replay.postgresql.drops import RELATIONS
from dbjavagenix_tui.schema.replay.postgresql.state import (
    Database,
    SequenceObject,
    Table,
    Type,
    UserType,
)
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, words
from dbjavagenix_tui.schema.replay.postgresql.types import EXTENSION_TYPES, resolve


def create_type(database: Database, name: Sequence[str]) -> UserType:
    space = database.home(name)
    if name[-1] in space.types:
        raise RefusedError(f"the type {name[-1]} exists already")
    return space.types.setdefault(name[-1], UserType(space, name[-1]))


def user_type(database: Database, name: Sequence[str]) -> UserType:
    if found := database.find_type(name):
        return found
    raise RefusedError(f"there is no type {'.'.join(name)}")


def create_enum(database: Database, node: Node) -> None:
    create_type(database, words(node.type_name)).labels = words(node.vals)


def create_range(database: Database, node: Node) -> None:
    *place, name = words(node.type_name)
    create_type(database, [*place, name])
    many = name.replace("range", "multirange", 1) if "range" in name else f"{name}_multirange"
    given = trees.options(node.params).get("multirange_type_name")
    space, many = database.home([*place, name]), trees.dotted(given)[-1] if given else many
    space.types[many] = UserType(space, many)


def alter_enum(database: Database, node: Node) -> None:
    enum = user_type(database, words(node.type_name))
    labels, known = enum.labels or [], node.old_val or node.new_val_neighbor
    if node.new_val in labels:
        if node.skip_if_new_val_exists:
            return
        raise RefusedError(f"{enum.name} has a label {node.new_val} already")
    if known and known not in labels:
        raise RefusedError(f"{enum.name} has no label {known}")
    if node.old_val:
        labels[labels.index(known)] = node.new_val
        _rename_label(database, enum, known, node.new_val)
    else:
        place = labels.index(known) + node.new_val_is_after if known else len(labels)
        labels.insert(place, node.new_val)
    enum.labels = labels


def _rename_label(database: Database, enum: UserType, old: str, new: str) -> None:
    texts = {"'" + old.replace("'", "''") + "'": "'" + new.replace("'", "''") + "'"}
    for table in database.tables():
        for column in table.columns:
            if column.default and enum in column.default.parts:
                parts = (texts.get(p, p) if isinstance(p, str) else p for p in column.default.parts)
                column.default = column.default._replace(parts=tuple(parts))
        typed = {each.name for each in table.columns if each.type and each.type.base is enum}
        for check in table.checks if typed else ():
            if typed.issuperset(trees.column_names(check.condition)):
                for constant in trees.find(check.condition, "A_Const"):
                    if constant.sval.sval == old:
                        constant.sval.sval = new


def create_domain(database: Database, node: Node) -> None:
    base = resolve(database, node.type_name)
    domain = create_type(database, words(node.domainname))
    domain.base = base
    if isinstance(base.base, UserType) and not base.dimensions:
        domain.default = base.base.default
    for each in (item.constraint for item in node.constraints):
        domain.not_null |= each.contype == pg.CONSTR_NOTNULL
        if each.contype == pg.CONSTR_DEFAULT:
            domain.default = read_default(database, each.raw_expr, base)


def alter_domain(database: Database, node: Node) -> None:
    domain, value = user_type(database, words(node.type_name)), trees.definition(node)
    if node.subtype == "T":
        domain.default = value and read_default(database, getattr(node, "def"), Type(domain))
    elif node.subtype in "NO" or (node.subtype == "C" and value.contype == pg.CONSTR_NOTNULL):
        domain.not_null = node.subtype != "N"


def create_sequence(database: Database, node: Node) -> None:
    space = database.home_of(node.sequence)
    if not (node.if_not_exists and node.sequence.relname in space.relations):
        sequence = SequenceObject(space, node.sequence.relname)
        space.add(sequence)
        _set_owner(database, sequence, node)


def alter_sequence(database: Database, node: Node) -> None:
    name = trees.dotted(node.sequence)
    if "owned_by" in trees.options(node.options) and (database.find(name) or not node.missing_ok):
        _set_owner(database, database.get(SequenceObject, name), node)


def _set_owner(database: Database, sequence: SequenceObject, node: Node) -> None:
    if not (owner := trees.options(node.options).get("owned_by")):
        return
    if sequence.owner:
        sequence.owner.sequences.remove(sequence)
    *table, column = trees.dotted(owner)
    sequence.owner = database.get(Table, table).find(column) if table else None
    if sequence.owner:
        sequence.owner.sequences.append(sequence)


def create_extension(database: Database, node: Node) -> None:
    if node.extname not in database.extensions:
        schema = trees.options(node.options).get("schema")
        space = database.extensions[node.extname] = database.home(
            [schema.sval, ""] if schema else [""]
        )
        for name in EXTENSION_TYPES.get(node.extname, "").split():
            space.types.setdefault(name, UserType(space, name))


def comment(database: Database, node: Node) -> None:
    if node.objtype in RELATIONS:
        if database.find(name := trees.dotted(node.object)) or not database.is_foreign(name):
            database.get(Table, name).comment = node.comment
    elif node.objtype == pg.OBJECT_COLUMN:
        *name, column = trees.dotted(node.object)
        if not name:
            raise RefusedError(f"the column {column} is named without its table")
        if database.find_type(name) or (database.is_foreign(name) and not database.find(name)):
            return
        if not (table := database.get(Table, name)).problem:
            table.column(column).comment = node.comment


def refresh(database: Database, node: Node) -> None:
    database.table(node.relation).populated = not node.skip_data
