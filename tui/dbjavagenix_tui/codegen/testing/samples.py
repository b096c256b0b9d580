"""A valid row for each table, with the rows that it must refer to."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec import structs

from dbjavagenix_tui.codegen.api.checks import ColumnChecks, checks_by_column
from dbjavagenix_tui.codegen.api.json_names import json_name
from dbjavagenix_tui.codegen.engines.dialects import DIALECTS
from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.java.naming import Names, property_name
from dbjavagenix_tui.codegen.java.types import Family
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model import Entity, Key, Property
from dbjavagenix_tui.codegen.model.scope import ScopeKind
from dbjavagenix_tui.codegen.model.testing import Identity, Parent, Sample, Value
from dbjavagenix_tui.codegen.testing.values import Wanted, comes_back, values_of
from dbjavagenix_tui.schema.model import ForeignKey, Table

IDENTITIES = {ScopeKind.TENANT: "Tenant", ScopeKind.OWNER: "User"}

_LOCAL_NAMES = ("api", "child", "java", "row")


class Sampler:
    """`makers` are the tables whose tests can create a row, by id."""

    def __init__(self, mappings: Mappings, makers: Mapping[str, Entity]) -> None:
        self._mappings, self._makers = mappings, makers
        self._tables = {each.id: each for each in mappings.schema.tables}

    def name(self, java_name: str) -> str:
        return json_name(java_name, self._mappings.platform.json.naming)

    def sample(self, entity: Entity, owner: Key | None = None) -> Sample:
        """With its `owner`, as an entry of that one's list."""
        sent = [each for each in _sent(entity) if not owner or each not in owner.columns]
        keys = [key for key in self._foreign_keys(entity) if _is_required(entity.table, key)]
        linked = self._linked(entity, keys, sent)
        referring = {name for key in self._foreign_keys(entity) for name in key.columns}
        own = [each for each in sent if each.column.name not in referring]
        own += [p for p in sent if p.required and p not in own and not self._has(linked, p)]
        values = (*linked.values, *self._values(entity, own))
        return Sample(linked.parents, values, (*linked.identities, *self._identities(entity)))

    def references(self, entity: Entity) -> Sample:
        """The optional foreign keys, as far as tests can make their rows."""
        sent = [p for p in _sent(entity) if p.column.nullable and not self._is_guessed(entity, p)]
        names = {each.column.name for each in sent}
        keys = (key for key in self._foreign_keys(entity) if names.issuperset(key.columns))
        return self._linked(entity, [key for key in keys if self._maker(entity, key)], sent)

    def link(self, entity: Entity, key: Key) -> Sample:
        """The target of a row of that link table."""
        return self._linked(entity, [_as_foreign_key(key)], key.columns)

    def _foreign_keys(self, entity: Entity) -> list[ForeignKey]:
        """The declared ones, and the inferred ones that its code goes by."""
        related, table = entity.related, entity.table
        keys = [each.key for each in (*related.lookups, *related.parts, related.tree) if each]
        used = {_as_foreign_key(key).columns for key in keys}
        used |= {each.columns for each in entity.scoped_keys}
        inferred = (key for key in self._mappings.scopes.keys[table.id] if key.columns in used)
        return [*table.foreign_keys, *inferred]

    def _identities(self, entity: Entity) -> Iterator[Identity]:
        """For its own columns that the service fills from the caller."""
        table = entity.table
        for kind, (column, _) in self._mappings.scopes.own(table).items():
            each = next((p for p in entity.properties if p.column == column), None)
            key = next((key for key in table.foreign_keys if key.columns == (column.name,)), None)
            maker = key and key.target != table.id and self._maker(entity, key)
            if key and maker and (name := self._names(maker).get(key.target_columns[0])):
                made = f"api.create({maker.classes.test}.sample(api)).get({java_string(name)})"
                yield Identity(IDENTITIES[kind], made, maker.classes.test)
            elif key:
                query = java_string(self._query(key, key.target_columns))
                yield Identity(IDENTITIES[kind], f"api.storedRow({query}).get(0)")
            elif each:
                wanted = structs.replace(self._wanted(entity, each, 0), unique_in=entity.sql)
                yield from (Identity(IDENTITIES[kind], java) for java in values_of(wanted)[:1])

    def is_single(self, table: Table) -> bool:
        """Whether the columns that the caller's tenant and id fill are unique."""
        own = {column.name for column, _ in self._mappings.scopes.own(table).values()}
        return any(own.issuperset(key) for key in (table.primary_key, *table.unique_columns) if key)

    def _maker(self, entity: Entity, key: ForeignKey) -> Entity | None:
        """Only tests with the same shared classes can use each other's samples."""
        maker, options = self._makers.get(key.target), self._mappings.options
        homes = {options[each.group].package_of("support") for each in (entity, maker) if each}
        return maker if len(homes) == 1 else None

    def _names(self, entity: Entity) -> dict[str, str]:
        return {each.column.name: self.name(each.name) for each in entity.properties}

    def _has(self, sample: Sample, each: Property) -> bool:
        return any(value.name == self.name(each.name) for value in sample.values)

    def _linked(
        self, entity: Entity, keys: Sequence[ForeignKey], sent: Collection[Property]
    ) -> Sample:
        free, variables = {each.column.name: each for each in sent}, Names(_LOCAL_NAMES)
        parents, values, identities = [], [], []
        # Where two keys share a column, the longer one may satisfy both.
        for key in sorted(keys, key=lambda each: -len(each.columns)):
            every = zip(key.columns, key.target_columns, strict=False)
            pairs = [(free.pop(own), other) for own, other in every if own in free]
            if not pairs:
                continue
            maker = None if self._is_circular(entity.table, key) else self._maker(entity, key)
            known = self._names(maker) if maker else {}
            stem = re.sub("(?<=.)(Id|Code|Key)$", "", pairs[0][0].name)
            wanted = property_name(maker.label if maker and stem == "id" else stem)
            variable = variables.claim(wanted)
            if maker and all(other in known for _, other in pairs):
                parents.append(Parent(variable, maker.classes.test))
                reads = [java_string(known[other]) for _, other in pairs]
            else:
                columns, target = [other for _, other in pairs], self._tables.get(key.target)
                for kind, (column, _) in (
                    self._mappings.scopes.own(target).items() if target else ()
                ):
                    identities.append(Identity(IDENTITIES[kind], f"{variable}.get({len(columns)})"))
                    columns.append(column.name)
                parents.append(Parent(variable, None, self._query(key, columns)))
                reads = [str(at) for at in range(len(pairs))]
            for (own, _), read in zip(pairs, reads, strict=True):
                method = "withUnchecked" if own.secret else "with"
                values.append(Value(self.name(own.name), (f"{variable}.get({read})",), method))
        return Sample(tuple(parents), tuple(values), tuple(identities))

    def _query(self, key: ForeignKey, columns: Sequence[str]) -> str:
        dialect, table = DIALECTS[self._mappings.platform.engine], self._tables.get(key.target)
        source = dialect.table_sql(table) if table else key.target
        mapped = self._mappings.entities.get(key.target)
        live = f" WHERE {mapped.soft_delete.condition}" if mapped and mapped.soft_delete else ""
        return f"SELECT {', '.join(map(dialect.identifier, columns))} FROM {source}{live} LIMIT 1"

    def _is_circular(self, table: Table, key: ForeignKey) -> bool:
        """Whether a circle of required keys is cut here. A unique key is cut only if all are."""
        is_unique = _is_unique(table, key)
        found = [key.target] if _is_required(table, key) else []
        for target in (self._tables[name] for name in found if name in self._tables):
            keys = self._mappings.scopes.keys[target.id]
            onward = (each for each in keys if _is_required(target, each))
            followed = (each for each in onward if not is_unique or _is_unique(target, each))
            found += {each.target for each in followed}.difference(found)
        return table.id in found

    def _is_guessed(self, entity: Entity, each: Property) -> bool:
        """Whether a CHECK that was not understood names it."""
        table, name = entity.table, each.column.name
        word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
        naming = sum(bool(word.search(check.condition)) for check in table.checks)
        checks = self._checks(table).get(name, ColumnChecks())
        return naming > len(checks.names) - len(checks.unread)

    def _wanted(self, entity: Entity, each: Property, position: int) -> Wanted:
        table, platform, name = entity.table, self._mappings.platform, each.column.name
        mapped = self._mappings.tables[table.id].columns
        checks = (a for m in entity.request.members if m.name == each.name for a in m.annotations)
        is_dated = each.java_type in ("LocalDateTime", "Date", "Timestamp")
        usual = self._mappings.options[entity.group].date_format * is_dated
        return Wanted(
            each,
            next(column.value for column in mapped if column.column.name == name),
            position,
            self._checks(table).get(name, ColumnChecks()).limits,
            any(annotation.endswith("Email") for annotation in checks),
            usual or platform.json.time_formats.get(each.java_type, ""),
            entity.sql * any(name in columns for columns in _unique_keys(table)),
        )

    def _checks(self, table: Table) -> dict[str, ColumnChecks]:
        return checks_by_column(table, self._mappings.platform.engine)

    def _values(self, entity: Entity, sent: Sequence[Property]) -> Iterator[Value]:
        """A column that a row need not have is left out, where no value is sure to be stored."""
        for position, each in enumerate(sent):
            wanted, column = self._wanted(entity, each, position), each.column
            java = tuple(values_of(wanted)[: 2 if each.updated else 1])
            is_guessed = not java or bool(column.type.domain) or self._is_guessed(entity, each)
            by_trigger = column.set_on_insert or column.set_on_update
            if (is_guessed or by_trigger) and not each.required:
                continue
            is_shown = comes_back(wanted) and not (each.secret or by_trigger)
            method = "with" if is_shown else "withUnchecked"
            if java[1:] and java[0] == java[1]:
                java, method = (
                    ((f"() -> {java[0]}",), "withEach") if is_shown else (java[:1], method)
                )
            stored = each.sql if _is_comparable(wanted) and not (each.hashed or by_trigger) else ""
            name = self.name(each.name)
            yield Value(name, java or ('""',), method, stored, is_guessed, not each.large)


def may_grant(entity: Entity) -> bool:
    """Whether the tests' caller may change what grants rights."""
    return "ROLE_ADMIN" in entity.may_grant


def _sent(entity: Entity) -> list[Property]:
    writable = (each for each in entity.properties if not each.read_only)
    return [each for each in writable if may_grant(entity) or not each.grants]


def _is_comparable(wanted: Wanted) -> bool:
    """Whether SQL on any engine finds the column by the value that JSON has."""
    each, name = wanted.property, wanted.property.column.type.name
    if wanted.type.family is Family.INTEGER:
        return not each.as_text and "int" in name
    return not each.as_text and wanted.type.searchable and ("char" in name or "text" in name)


def _as_foreign_key(key: Key) -> ForeignKey:
    own, other = (tuple(p.column.name for p in side) for side in (key.columns, key.referred))
    return ForeignKey("", own, key.target.table.id, other)


def _is_required(table: Table, key: ForeignKey) -> bool:
    """An inferred key to the table itself is not: its roots have a value such as 0."""
    columns = (each for each in table.columns if each.name in key.columns)
    return not any(each.nullable for each in columns) and (
        key in table.foreign_keys or key.target != table.id
    )


def _unique_keys(table: Table) -> list[tuple[str, ...]]:
    return [table.primary_key, *table.unique_columns]


def _is_unique(table: Table, key: ForeignKey) -> bool:
    return any(each and set(each) <= set(key.columns) for each in _unique_keys(table))
