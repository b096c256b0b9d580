"""Functions, and the triggers and rules that act on a table's rows."""

from collections.abc import Iterable
from contextlib import suppress

from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.log import RefusedError
from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.state import Database, Function, Trigger, Type
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, words
from dbjavagenix_tui.schema.replay.postgresql.types import resolve

_BEFORE = 2
_EVENTS = {4: "INSERT", 16: "UPDATE"}


def inputs(statement: Node) -> list[Node]:
    parameters = (each.function_parameter for each in statement.parameters)
    return [
        each for each in parameters if each.mode not in (pg.FUNC_PARAM_OUT, pg.FUNC_PARAM_TABLE)
    ]


def _signature(types: Iterable[Node]) -> tuple[str, ...]:
    return tuple(trees.dotted(each)[-1] for each in types)


def named_functions(database: Database, node: Node) -> list[Function]:
    found = database.functions(words(node.objname))
    return [e for e in found if node.args_unspecified or e.signature == _signature(node.objargs)][
        :1
    ]


def _define(database: Database, name: list[str], signature: tuple[str, ...]) -> Function:
    """A function that is replaced stays the one that its triggers call."""
    space = database.home(name)
    same = space.functions.setdefault(name[-1], [])
    if not any(each.signature == signature for each in same):
        same.append(Function(space, name[-1], signature))
    return next(each for each in same if each.signature == signature)


def _result(database: Database, node: Node) -> Type | None:
    with suppress(RefusedError):  # A trigger, a record and the like.
        if node.names and not node.pct_type:
            return resolve(database, node)._replace(modifiers=())
    return None


def create_function(database: Database, node: Node) -> None:
    function = _define(database, words(node.funcname), _signature(p.arg_type for p in inputs(node)))
    options = trees.options(node.options)
    function.statement = node
    function.language = options["language"].sval.lower() if "language" in options else "sql"
    function.source = words(options["as"].items)[-1] if "as" in options else ""
    pseudo = trees.dotted(node.return_type)[-1:] in (
        ["trigger"],
        ["void"],
        ["record"],
        ["anyelement"],
    )
    function.result = None if pseudo else _result(database, node.return_type)


def create_aggregate(database: Database, node: Node) -> None:
    function, options = (
        _define(database, words(node.defnames), ("*",)),
        trees.options(node.definition),
    )
    state = options.get("stype")
    plain = "finalfunc" not in options and trees.kind(state) == "TypeName"
    function.result = _result(database, state) if plain else None


def create_trigger(database: Database, node: Node) -> None:
    table, name = database.table(node.relation), words(node.funcname)
    if node.trigname in table.triggers and not node.replace:
        raise RefusedError(f"{table.name} has a trigger {node.trigname} already")
    function = next((each for each in database.functions(name) if not each.signature), name[-1])
    early = node.row and node.timing & _BEFORE
    events = tuple(event for bit, event in _EVENTS.items() if early and node.events & bit)
    table.triggers[node.trigname] = Trigger(function, [*words(node.args), ""][0], events)


def create_rule(database: Database, node: Node) -> None:
    rules = database.table(node.relation).diverting_rules
    rules.pop(node.rulename, None)
    if node.instead and node.event == pg.CMD_INSERT:
        rules[node.rulename] = True
