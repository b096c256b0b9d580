"""Hands each statement to what replays it. One that is not known here stops the run."""

import re
from collections.abc import Callable, Sequence

from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.model import Schema
from dbjavagenix_tui.schema.replay.log import Log, UnclearError
from dbjavagenix_tui.schema.replay.model import SqlFiles, listed
from dbjavagenix_tui.schema.replay.postgresql import (
    drops,
    keys,
    objects,
    renames,
    routines,
    tables,
    trees,
)
from dbjavagenix_tui.schema.replay.postgresql.alter import alter_table
from dbjavagenix_tui.schema.replay.postgresql.bodies import has_ddl
from dbjavagenix_tui.schema.replay.postgresql.output import make_schema
from dbjavagenix_tui.schema.replay.postgresql.programs import Programs
from dbjavagenix_tui.schema.replay.postgresql.state import Database, Namespace
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, inner, kind, words
from dbjavagenix_tui.schema.replay.questions import Row, UndecidedError

_HANDLERS: dict[str, Callable[[Database, Node], object]] = {
    "CreateStmt": tables.create_table,
    "CreateForeignTableStmt": lambda database, node: tables.create_table(database, node.base_stmt),
    "CreateTableAsStmt": lambda database, node: tables.create_table_as(
        database,
        node.into,
        inner(node.query),
        node.if_not_exists,
        node.objtype == pg.OBJECT_MATVIEW,
    ),
    "ViewStmt": tables.create_view,
    "AlterTableStmt": alter_table,
    "IndexStmt": keys.create_index,
    "DropStmt": drops.drop,
    "RenameStmt": renames.rename,
    "AlterObjectSchemaStmt": renames.set_schema,
    "CommentStmt": objects.comment,
    "CreateEnumStmt": objects.create_enum,
    "AlterEnumStmt": objects.alter_enum,
    "CreateRangeStmt": objects.create_range,
    "CompositeTypeStmt": lambda database, node: objects.create_type(
        database, trees.dotted(node.typevar)
    ),
    "CreateDomainStmt": objects.create_domain,
    "AlterDomainStmt": objects.alter_domain,
    "CreateSeqStmt": objects.create_sequence,
    "AlterSeqStmt": objects.alter_sequence,
    "CreateExtensionStmt": objects.create_extension,
    "RefreshMatViewStmt": objects.refresh,
    "CreateFunctionStmt": routines.create_function,
    "CreateTrigStmt": routines.create_trigger,
    "RuleStmt": routines.create_rule,
}
# Statements that change nothing which the schema model holds, without their ending Stmt.
_IDLE = listed(
    "Call, Merge, Copy, Truncate, Grant, GrantRole, AlterDefaultPrivileges, VariableShow, "
    "AlterOwner, CreateRole, AlterRole, DropRole, ReassignOwned, CreatePolicy, "
    "AlterPolicy, SecLabel, CreateTableSpace, DropTableSpace, AlterTableSpaceOptions, "
    "AlterTableMoveAll, AlterExtension, CreateFdw, AlterFdw, CreateForeignServer, "
    "AlterForeignServer, CreateUserMapping, AlterUserMapping, DropUserMapping, CreateAm, "
    "CreatePLang, CreateOpClass, CreateOpFamily, AlterOpFamily, AlterOperator, AlterType, "
    "AlterCollation, DeclareCursor, ClosePortal, Fetch, CreateStats, AlterStats, AlterFunction, "
    "AlterObjectDepends, Notify, Listen, Unlisten, Load, Createdb, AlterDatabase, "
    "Dropdb, AlterDatabaseRefreshColl, AlterSystem, Cluster, Vacuum, Explain, "
    "CheckPoint, Discard, Lock, Reindex, ConstraintsSet, CreateConversion, CreateCast, "
    "CreateTransform, Prepare, Execute, Deallocate, AlterTSDictionary, AlterTSConfiguration, "
    "CreatePublication, AlterPublication, CreateSubscription, AlterSubscription, "
    "DropSubscription, AlterEventTrig"
)
_WITH_SEMICOLONS = re.compile(
    r"create\s+(?:or\s+replace\s+)?rule\b|create\b[^$]*?\bbegin\s+atomic\b", re.I
)
_UNDOING = (pg.TRANS_STMT_ROLLBACK, pg.TRANS_STMT_ROLLBACK_TO)
_SAVING = (pg.TRANS_STMT_BEGIN, pg.TRANS_STMT_START, pg.TRANS_STMT_SAVEPOINT)


class PostgresqlReplay:
    def __init__(self, files: SqlFiles, log: Log) -> None:
        path = list(dict.fromkeys([files.usual_schema, *(files.search_path or ["public"])]))
        spaces = {name: Namespace(name) for name in ("public", *path, *files.flyway.schemas)}
        self._default = (*files.search_path, "public")[0]
        self.database = Database(log, files.database, spaces, path, own_spaces=set(spaces))
        self._programs = Programs(self.database, self._run)
        self._saved: dict[str, int] = {}
        """How many changes there had been at BEGIN, and at each savepoint."""
        self._connected = ""
        self._filled: list[str] = []
        """The databases that `\\connect` has named, and that have got tables."""

    def is_whole(self, text: str) -> bool:
        try:
            if _WITH_SEMICOLONS.match(text):
                trees.parse(text)
        except UnclearError as error:
            return "at end of input" not in str(error)
        return True

    def begin_file(self) -> None:
        self.database.search_path = self.database.usual_path
        self.database.temporary = Namespace("pg_temp")
        self._saved = {"": self._programs.changes}

    def run(self, statement: str) -> None:
        if statement.startswith("\\"):
            self._connected = statement.split()[-1]
            return
        before = self.size()
        self._programs.run_script(statement)
        if self.size() > before and self._connected and self._connected not in self._filled:
            self._filled.append(self._connected)
            if len(self._filled) > 1:
                self.database.log.warn("the tables of several databases are read as those of one.")

    def answer(self, query: str) -> list[Row]:
        if (rows := self._programs.rows(query)) is None:
            raise UndecidedError
        return rows

    def size(self) -> int:
        return self.database.created

    def schema(self, wanted: Sequence[str]) -> Schema:
        keys.settle_outside(self.database)
        return make_schema(self.database, wanted, self._default)

    def _run(self, node: Node) -> bool:
        """Returns whether the statement was DDL."""
        name = kind(node)
        if name in _HANDLERS:
            _HANDLERS[name](self.database, node)
            return True
        own: dict[str, Callable[[Node], None]] = {
            "SelectStmt": self._select,
            "VariableSetStmt": self._set,
            "CreateSchemaStmt": self._create_schema,
            "DefineStmt": self._define,
            "CreateEventTrigStmt": self._create_event_trigger,
            **dict.fromkeys(("AlterDatabaseSetStmt", "AlterRoleSetStmt"), self._set_for_later),
            "TransactionStmt": self._transaction,
            **dict.fromkeys(("InsertStmt", "UpdateStmt", "DeleteStmt"), _refuse_catalog_edit),
        }
        if name in own:
            own[name](node)
        elif name.removesuffix("Stmt") not in _IDLE:
            sort = re.sub("(?<=[a-z])(?=[A-Z])", " ", name.removesuffix("Stmt")).upper()
            raise UnclearError(f"what {sort} does to the tables is not known")
        return False

    def _select(self, node: Node) -> None:
        first = node
        while first.HasField("larg"):
            first = first.larg
        if first.HasField("into_clause"):
            tables.create_table_as(self.database, first.into_clause, node, False, view=False)
        for call in (each.res_target.val.func_call for each in node.target_list):
            texts = [each.a_const.sval.sval for each in call.args]
            if words(call.funcname)[-1:] == ["set_config"] and texts[:1] == ["search_path"]:
                if not call.args[1].HasField("a_const"):
                    raise UnclearError("the search path is not a constant")
                self.database.search_path = [trees.name_parts(n)[0] for n in texts[1].split(",")]

    def _set(self, node: Node) -> None:
        if node.name.lower() == "search_path" or node.kind == pg.VAR_RESET_ALL:
            names = [each.a_const.sval.sval for each in node.args]
            self.database.search_path = names or self.database.usual_path

    def _set_for_later(self, node: Node) -> None:
        if node.setstmt.name.lower() == "search_path":
            self.database.log.warn(
                "the search_path of later sessions is not followed. If tables depend on it, "
                "set spring.flyway.default-schema."
            )

    def _create_schema(self, node: Node) -> None:
        database, name = self.database, node.schemaname or node.authrole.rolename
        database.spaces.setdefault(name, Namespace(name))
        if not node.if_not_exists:
            database.own_spaces.add(name)
        outer, database.search_path = database.search_path, [name, *database.search_path]
        for element in node.schema_elts:
            self._run(inner(element))
        database.search_path = outer

    def _define(self, node: Node) -> None:
        if node.kind == pg.OBJECT_AGGREGATE:
            routines.create_aggregate(self.database, node)
        elif node.kind == pg.OBJECT_TYPE and not self.database.find_type(words(node.defnames)):
            objects.create_type(self.database, words(node.defnames))

    def _create_event_trigger(self, node: Node) -> None:
        database = self.database
        for function in database.functions(words(node.funcname)):
            if has_ddl(database, function.source):
                names = [each.name for each in database.tables()]
                database.log.not_applied(function.source, "it is in an event trigger", names)

    def _transaction(self, node: Node) -> None:
        changes = self._programs.changes
        if node.kind in (*_SAVING, pg.TRANS_STMT_COMMIT):
            self._saved[node.savepoint_name] = changes
        elif node.kind in _UNDOING and self._saved.get(node.savepoint_name) != changes:
            raise UnclearError("DDL that is rolled back is not followed")


def _refuse_catalog_edit(node: Node) -> None:
    if kind(node) == "UpdateStmt" and [e.res_target.name for e in node.target_list] == [
        "indisready"
    ]:
        return  # It pauses an index while rows are loaded.
    if re.fullmatch("pg_(?:attribute|class|enum|type|constraint|index)", node.relation.relname):
        raise UnclearError("it edits the catalog directly")


start = PostgresqlReplay
