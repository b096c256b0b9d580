"""Turns the replayed tables into the schema model."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import structs

from dbjavagenix_tui.schema import model
from dbjavagenix_tui.schema.catalog import Catalog, Draft, assemble, check_schemas, table_id
from dbjavagenix_tui.schema.model import Engine, FormerName, Schema, TableKind
from dbjavagenix_tui.schema.postgresql.plpgsql import effects
from dbjavagenix_tui.schema.postgresql.reader import filling
from dbjavagenix_tui.schema.replay.log import UnclearError
from dbjavagenix_tui.schema.replay.postgresql.conditions import condition_text
from dbjavagenix_tui.schema.replay.postgresql.defaults import default_text
from dbjavagenix_tui.schema.replay.postgresql.keys import PRIMARY
from dbjavagenix_tui.schema.replay.postgresql.state import (
    Column,
    Database,
    Default,
    SequenceObject,
    Table,
    Type,
    UserType,
)
from dbjavagenix_tui.schema.replay.postgresql.types import describe

# Functions that come with PostgreSQL and assign the column that their first argument names.
_ASSIGN_ARGUMENT = (
    "moddatetime",
    "insert_username",
    "tsvector_update_trigger",
    "tsvector_update_trigger_column",
)
_effects = cache(effects)


def make_schema(database: Database, wanted: Sequence[str], default: str) -> Schema:
    check_schemas(wanted, list(database.spaces))
    drafts, former = [], []
    for table in database.tables():
        if table.is_partition or (wanted and table.space.name not in wanted):
            continue
        name = table_id(table.space.name, table.name, default)
        if table.problem and table.kind == "table":
            raise database.log.failure(UnclearError(table.problem), table.problem_place)
        if table.problem:
            database.log.skip_view(name, table.problem)
            continue
        drafts.append(_draft(table, default))
        former += [FormerName(name, "", table_id(*old, default)) for old in table.former]
        former += [
            FormerName(name, each.name, old) for each in table.columns for old in each.former
        ]
        database.log.warnings += _doubts(name, table)
    schema = assemble(
        Catalog(None),
        drafts,
        engine=Engine.POSTGRESQL,
        server="PostgreSQL",
        database=database.name,
        default_schema=default,
    )
    return structs.replace(schema, former_names=tuple(former))


def _doubts(name: str, table: Table) -> Iterator[str]:
    for own, trigger in table.triggers.items():
        function = trigger.function
        if trigger.events and isinstance(function, str) and function not in _ASSIGN_ARGUMENT:
            yield f"The trigger {own} of {name} calls {function}, which is not in the files."
    # Generated code holds the text of a key's default, and of no other.
    for column in dict.fromkeys(
        c for index in table.indexes if index.unique for c in index.columns
    ):
        if column.default and not column.default.exact:
            yield (
                f"The default of {name}.{column.name} is kept as written. A live database may "
                "print it in another way, and generated code that reads it would then differ."
            )


def _draft(table: Table, default: str) -> Draft:
    kind = TableKind.TABLE if table.kind == "table" else TableKind.VIEW
    draft = Draft(table.space.name, table.name, kind, table.comment, table.populated)
    draft.row_security, draft.definition = table.row_security, table.definition
    draft.columns = [_column(each, each.type, kind) for each in table.columns if each.type]
    for index in table.indexes:
        columns = _names(index.columns)
        if index.constraint == PRIMARY:
            draft.primary_key = columns
        else:
            draft.indexes.append(model.Index(index.name, columns, index.unique, index.partial))
    for key in table.foreign_keys:
        target = table_id(key.target.space.name, key.target.name, default)
        draft.foreign_keys.append(
            model.ForeignKey(
                key.name, _names(key.columns), target, _names(key.target_columns), key.cascades
            )
        )
    draft.checks = [model.Check(each.name, condition_text(each.condition)) for each in table.checks]
    _add_triggers(table, draft)
    return draft


def _names(columns: Sequence[Column]) -> tuple[str, ...]:
    return tuple(each.name for each in columns)


def _column(column: Column, of: Type, kind: TableKind) -> model.Column:
    not_null, default = column.not_null, column.default
    if default and any(isinstance(each, SequenceObject) and each.dropped for each in default.parts):
        default = None
    if kind is TableKind.TABLE:
        required, usual = _domain_rules(of)
        not_null, default = not_null or required, default or usual
    generation, text, sequence = filling(
        column.identity,
        column.computed_from is not None,
        default_text(default) if default else None,
        str(column.sequences[-1]) if column.identity and column.sequences else None,
    )
    return model.Column(
        column.name, describe(of), not not_null, text, column.comment, generation, False, sequence
    )


def _domain_rules(of: Type) -> tuple[bool, Default | None]:
    domain = of.base
    if of.dimensions or not isinstance(domain, UserType) or not domain.base:
        return False, None
    return domain.not_null or _domain_rules(domain.base)[0], domain.default


def _add_triggers(table: Table, draft: Draft) -> None:
    draft.diverts_inserts = any(table.diverting_rules.values())
    family = (each for each in table.family() if each is table or each.is_partition)
    for trigger in (each for own in family for each in own.triggers.values() if each.enabled):
        for event in trigger.events:
            function = trigger.function
            if isinstance(function, str):
                draft.mark_assigned(
                    event, {trigger.argument} if function in _ASSIGN_ARGUMENT else set()
                )
            elif function.language == "plpgsql":
                columns, diverts = _effects(function.source, event)
                draft.mark_assigned(event, columns)
                draft.diverts_inserts |= diverts and event == "INSERT"
