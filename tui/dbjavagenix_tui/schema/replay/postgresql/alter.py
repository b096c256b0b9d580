"""ALTER TABLE. Its clauses run in the server's order: drops, types, new columns, keys, the rest."""

from collections.abc import Callable

from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.log import RefusedError, UnclearError
from dbjavagenix_tui.schema.replay.model import listed
from dbjavagenix_tui.schema.replay.postgresql import drops, keys, tables, trees
from dbjavagenix_tui.schema.replay.postgresql.defaults import read_default
from dbjavagenix_tui.schema.replay.postgresql.state import Check, Column, Database, Table
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, definition
from dbjavagenix_tui.schema.replay.postgresql.types import resolve

_IDLE = listed(
    "SetExpression, SetStatistics, SetOptions, ResetOptions, SetStorage, SetCompression, "
    "AlterConstraint, ValidateConstraint, AlterColumnGenericOptions, ChangeOwner, ClusterOn, "
    "DropCluster, SetLogged, SetUnLogged, DropOids, SetAccessMethod, SetTableSpace, "
    "SetRelOptions, ResetRelOptions, AddOf, DropOf, ReplaceRelOptions, ReplicaIdentity, "
    "ForceRowSecurity, NoForceRowSecurity, GenericOptions, DetachPartitionFinalize"
)
_DROPS = ("DropColumn", "DropConstraint", "DropNotNull", "DropIdentity", "DropExpression")
_PASSES = {**dict.fromkeys(_DROPS, 0), "AlterColumnType": 1, "AddColumn": 2, "AddConstraint": 3}
_SWITCHES = {"Enable": True, "EnableAlways": True, "EnableReplica": False, "Disable": False}
_ALWAYS = ord("a")


def alter_table(database: Database, node: Node) -> None:
    if node.objtype not in drops.RELATIONS:
        return  # An index's or a sequence's storage and owner, or a composite type.
    commands = [each.alter_table_cmd for each in node.cmds]
    if not (commands := [each for each in commands if _name(each) not in _IDLE]):
        return
    if node.missing_ok and not database.find(trees.dotted(node.relation)):
        return
    table = database.table(node.relation)
    if not table.problem:
        alteration = _Alteration(database, table, node.relation.inh)
        try:
            alteration.run(commands)
        except RefusedError as error:
            error.halfway = alteration.steps > 0
            raise


def _name(command: Node) -> str:
    return str(pg.AlterTableType.Name(command.subtype)).removeprefix("AT_")


def _pass(command: Node) -> int:
    drops_default = _name(command) == "ColumnDefault" and definition(command) is None
    return 0 if drops_default else _PASSES.get(_name(command), 4)


class _Alteration:
    def __init__(self, database: Database, table: Table, inherit: bool) -> None:
        self._database, self._table, self._inherit = database, table, inherit
        self._constraints: list[list[Node]] = []
        self.steps = 0
        """How many changes have been made."""

    def run(self, commands: list[Node]) -> None:
        ordered = sorted(commands, key=_pass)
        for command in (each for each in ordered if _pass(each) < 4):
            self._run(command)
        # A foreign key may need a unique key that a later clause adds.
        for foreign in (False, True):
            for group in self._constraints:
                some = [each for each in group if (each.contype == pg.CONSTR_FOREIGN) == foreign]
                keys.add_constraints(self._database, self._table, some, self._inherit)
                self.steps += len(some)
        for command in (each for each in ordered if _pass(each) == 4):
            self._run(command)

    def _run(self, command: Node) -> None:
        name, table = _name(command), self._table
        clauses: dict[str, Callable[[Node], object]] = {
            "AddColumn": self._add_column,
            "DropColumn": self._drop_column,
            "ColumnDefault": self._set_default,
            "AlterColumnType": self._set_type,
            "SetNotNull": lambda each: self._set(each, "not_null", True),
            "DropNotNull": lambda each: self._set(each, "not_null", False),
            "DropExpression": lambda each: self._set(each, "computed_from", None),
            "AddConstraint": lambda each: self._constraints.append([definition(each)]),
            "DropConstraint": self._drop_constraint,
            "AddIdentity": lambda each: tables.add_identity(
                table, table.column(each.name), definition(each)
            ),
            "SetIdentity": self._set_identity,
            "DropIdentity": self._drop_identity,
            "EnableRowSecurity": lambda _: setattr(table, "row_security", True),
            "DisableRowSecurity": lambda _: setattr(table, "row_security", False),
            "AddInherit": lambda each: _adopt(self._database.table(definition(each)), table),
            "DropInherit": lambda each: _release(self._database.table(definition(each)), table),
            "AttachPartition": self._attach,
            "DetachPartition": self._detach,
        }
        if name in clauses:
            clauses[name](command)
        elif name.endswith(("Trig", "TrigAll", "TrigUser", "Rule")):
            self._switch(name, command.name)
        else:
            raise UnclearError(f"its clause {name} is not understood")
        self.steps += name != "AddConstraint"

    def _columns(self, command: Node) -> list[Column]:
        return [each.column(command.name) for each in self._table.family(self._inherit)]

    def _set(self, command: Node, field: str, value: object) -> None:
        for column in self._columns(command):
            setattr(column, field, value)

    def _add_column(self, command: Node) -> None:
        table, node = self._table, definition(command)
        if command.missing_ok and table.find(node.colname):
            return
        self._constraints.append(tables.add_column(self._database, table, node))
        for child in table.family()[1:]:
            if not child.find(node.colname):
                tables.inherit_column(child, table.column(node.colname))

    def _drop_column(self, command: Node) -> None:
        if command.missing_ok and not self._table.find(command.name):
            return
        drops.drop_column(self._database, self._table, self._table.column(command.name))
        for child in self._table.family()[1:]:
            column = child.find(command.name)
            if column and not any(parent.find(column.name) for parent in child.parents):
                column.local |= not self._inherit
                if child.is_partition or not column.local:
                    drops.drop_column(self._database, child, column)

    def _set_default(self, command: Node) -> None:
        of, value = self._table.column(command.name).type, getattr(command, "def")
        given = of and definition(command) is not None
        self._set(
            command, "default", read_default(self._database, value, of) if of and given else None
        )

    def _set_type(self, command: Node) -> None:
        self._set(command, "type", resolve(self._database, definition(command).type_name))

    def _set_identity(self, command: Node) -> None:
        if when := trees.options(definition(command).items).get("generated"):
            self._table.column(command.name).identity = "a" if when.ival == _ALWAYS else "d"

    def _drop_identity(self, command: Node) -> None:
        column = self._table.column(command.name)
        if column.identity:
            column.identity = ""
            drops.drop_sequences(column)

    def _drop_constraint(self, command: Node) -> None:
        found = self._table.constraint(command.name)
        # A partition has copies of its parent's keys, which are not followed here.
        if not (found or command.missing_ok or self._table.is_partition):
            raise RefusedError(f"{self._table.name} has no constraint {command.name}")
        for table in self._table.family(self._inherit and isinstance(found, Check)):
            if own := table.constraint(command.name):
                drops.drop_constraint(table, own)

    def _switch(self, clause: str, name: str) -> None:
        """Enables or disables a rule, a trigger, or all triggers."""
        enabled = _SWITCHES[clause.partition("Trig")[0].removesuffix("Rule")]
        if not clause.endswith("Rule"):
            for each, trigger in self._table.triggers.items():
                trigger.enabled = enabled if name in ("", each) else trigger.enabled
        elif name in self._table.diverting_rules:
            self._table.diverting_rules[name] = enabled

    def _attach(self, command: Node) -> None:
        partition = self._database.table(definition(command).name)
        _adopt(self._table, partition)
        partition.is_partition, partition.problem = True, ""

    def _detach(self, command: Node) -> None:
        partition = self._database.table(definition(command).name)
        _release(self._table, partition)
        partition.is_partition = False
        if self._table.indexes or self._table.foreign_keys:
            problem = f"the keys that {partition.name} keeps of its parent are not followed"
            tables.mark_unknown(self._database, partition, problem)


def _adopt(parent: Table, child: Table) -> None:
    if parent in child.family():
        raise RefusedError(f"{child.name} would inherit from itself")
    parent.children.append(child)
    child.parents.append(parent)


def _release(parent: Table, child: Table) -> None:
    if child not in parent.children:
        raise RefusedError(f"{child.name} does not belong to {parent.name}")
    parent.children.remove(child)
    child.parents.remove(parent)
    for column in child.columns:
        column.local |= not any(each.find(column.name) for each in child.parents)
