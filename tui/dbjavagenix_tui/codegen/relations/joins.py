"""Matches a relation of the recipe to the tables, and says why one cannot be generated."""

from collections.abc import Iterator, Mapping, Sequence

from dbjavagenix_tui.codegen.api.keys import WHOLE_NUMBERS
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.mapping.matching import find_column, find_table
from dbjavagenix_tui.codegen.model import EntityMapping, Join, Key, Property, Relation, RelationKind
from dbjavagenix_tui.codegen.recipe.model import Options, RelationSetting
from dbjavagenix_tui.schema.model import ForeignKey, Schema, Table

_USERS = ("entity", "dao", "converter", "request", "response", "service_impl", "controller")
_SERVED = frozenset((Layer.DAO, Layer.DTO, Layer.MAPPER))
"""The layers that a table needs for a service, its own or its owner's."""


class LeftOutError(Exception):
    """Its text is the reason. It has none where another table is just not selected."""


class Joiner:
    """Takes the relations one by one, since one can stand in the way of another."""

    def __init__(
        self, entities: Mapping[str, EntityMapping], options: Mapping[str, Options], schema: Schema
    ) -> None:
        """`options` are those of each group."""
        self._schema, self._entities, self._options = schema, entities, options
        self._parents: dict[str, str] = {}
        self._parts: dict[str, set[str]] = {}
        self._trees: set[str] = set()

    def join(self, source: EntityMapping, name: str, setting: RelationSetting) -> Join:
        """Raises LeftOutError."""
        kind, target, far = setting.kind, self._entity(setting.target), None
        if not _SERVED.issubset(source.layers):
            raise LeftOutError
        if kind is RelationKind.LINKS:
            link = self._entity(setting.through)
            key = self._key(link, setting.columns, source)
            far = self._key(link, setting.target_columns, target)
            _check_links(key, far)
            self._check_lookup(far)
        elif kind is RelationKind.CHILDREN:
            key = self._key(target, setting.columns, source)
        else:
            key = self._key(source, setting.columns, target)
            self._check_lookup(key)
        if kind is RelationKind.TREE:
            self._add_tree(key)
        elif kind is not RelationKind.REFERENCE:
            self._add_part(key, far)
        relation = Relation(
            name,
            naming.accessor_of(name),
            target.classes.entity,
            kind=kind,
            source=source.table.id,
            columns=_names(key.columns),
            target=target.table.id,
            target_columns=_names(key.referred),
            link_table=far.holder.table.id if far else "",
            declared=constraint_of(key) is not None,
        )
        return Join(relation, key, far, setting.on_delete == "cascade")

    def _entity(self, typed: str) -> EntityMapping:
        if found := self._entities.get(typed):
            return found
        table = find_table(self._schema, typed)
        if table is None:
            raise LeftOutError(f"there is no table {typed}")
        if table.id not in self._entities:
            raise LeftOutError
        return self._entities[table.id]

    def _key(self, holder: EntityMapping, typed: Sequence[str], target: EntityMapping) -> Key:
        """Without the tenant's column, by which the project filters both tables anyway."""
        names = [_column(holder.table, each) for each in typed]
        declared = (
            dict(zip(key.columns, key.target_columns, strict=True))
            for key in holder.table.foreign_keys
            if key.target == target.table.id and sorted(key.columns) == sorted(names)
        )
        referred = next(declared, None)
        if referred is None and len(names) != len(target.key):
            raise LeftOutError(f"its columns do not match the key of {target.table.id}")
        referred = referred or dict(zip(names, _names(target.key), strict=True))
        pairs = [(_property(holder, own), _property(target, referred[own])) for own in names]
        pairs = [(own, other) for own, other in pairs if not (own.tenant and other.tenant)]
        if not pairs:
            raise LeftOutError("it has no column but the tenant's")
        for own, other in pairs:
            _check_pair(own, other)
        columns, others = zip(*pairs, strict=True)
        return Key(holder, columns, target, others)

    def _check_lookup(self, key: Key) -> None:
        user, target = key.holder, key.target
        if any(each.secret for each in target.key):
            raise LeftOutError(f"the key of {target.table.id} is a secret")
        rules = FLAVORS[user.flavor]
        other = FLAVORS[target.flavor]
        if rules.maps_entities and not (other.maps_entities and other.library == rules.library):
            raise LeftOutError(f"{target.table.id} has another flavor")
        if Layer.DAO not in target.layers:
            raise LeftOutError(f"{target.table.id} has no DAO")
        roles = ["entity", *["key"] * target.composite, *rules.looks_up_through]
        self._check_sight(user, target, roles)

    def _check_sight(self, user: EntityMapping, used: EntityMapping, roles: Sequence[str]) -> None:
        options = self._options[used.group]
        if options.modules != self._options[user.group].modules:
            raise LeftOutError(f"{used.table.id} is in other modules")
        for role in roles:
            java = getattr(used.classes, role)
            if getattr(options.visibility, role) != "public" and any(
                getattr(user.classes, each).package != java.package for each in _USERS
            ):
                raise LeftOutError(f"{java} is not public")

    def _add_tree(self, key: Key) -> None:
        table = key.holder.table.id
        if key.target is not key.holder or set(key.referred) != set(key.holder.key):
            raise LeftOutError("its columns do not refer to the table's own key")
        if table in self._trees:
            raise LeftOutError("the table has a tree already")
        self._trees.add(table)

    def _add_part(self, key: Key, far: Key | None) -> None:
        owner, holder = key.target, key.holder
        name = holder.table.id
        if missing := _SERVED.difference(holder.layers):
            raise LeftOutError(f"{name} lacks the layer {min(missing)}")
        if holder.flavor is not owner.flavor:
            raise LeftOutError(f"{name} has another flavor")
        if not (holder.key and owner.key) or set(holder.key) <= set(key.columns):
            raise LeftOutError(f"no key tells the rows of {name} apart")
        if any(each.secret for each in holder.key):
            raise LeftOutError(f"the key of {name} is a secret")
        if not _is_within_scope(key, far):
            raise LeftOutError(f"the rows of {name} have a tenant or an owner of their own")
        if any(not each.key and not each.required for each in key.referred):
            raise LeftOutError("it refers to a column that is neither the key nor required")
        homes = {self._options[each.group].package_of("support") for each in (owner, holder)}
        if len(homes) > 1:
            raise LeftOutError(f"{name} has other shared classes")
        roles = ("entity", "key", "dao", *(() if far else ("converter", "request", "response")))
        self._check_sight(owner, holder, roles)
        if owner.table.id in self._below(name):
            raise LeftOutError(f"a row of {owner.table.id} would be a part of itself")
        if not far and name in self._parents:
            raise LeftOutError(f"the rows of {name} are children of {self._parents[name]} already")
        if not far:
            self._parents[name] = owner.table.id
        self._parts.setdefault(owner.table.id, set()).add(name)

    def _below(self, table: str) -> Iterator[str]:
        yield table
        for each in self._parts.get(table, ()):
            yield from self._below(each)


def _is_within_scope(key: Key, far: Key | None) -> bool:
    """Whether the caller may reach each row of a list, but for links to what they do not see."""
    holder, seen = key.holder, key.target.scope_kinds | (far.target.scope_kinds if far else set())
    is_owned = any(each.is_owned for each in holder.scope.conditions)
    return not is_owned and {each.kind for each in holder.scope.conditions} <= seen


def constraint_of(key: Key) -> ForeignKey | None:
    """The foreign key that declares it. An inferred relation has none."""
    names = set(_names(key.columns))
    keys = (each for each in key.holder.table.foreign_keys if each.target == key.target.table.id)
    return next((each for each in keys if names <= set(each.columns)), None)


def _names(properties: Sequence[Property]) -> tuple[str, ...]:
    return tuple(each.column.name for each in properties)


def _column(table: Table, typed: str) -> str:
    if column := find_column(table, typed):
        return column.name
    raise LeftOutError(f"{table.id} has no column {typed}")


def _property(entity: EntityMapping, column: str) -> Property:
    for each in entity.properties:
        if each.column.name == column:
            return each
    raise LeftOutError(f"{entity.table.id}.{column} is left out")


def _check_pair(own: Property, other: Property) -> None:
    types = {own.java_type, other.java_type}
    if own.secret or other.secret:
        raise LeftOutError(f"{(own if own.secret else other).column.name} is a secret")
    if len(types) > 1 and not types <= WHOLE_NUMBERS:
        raise LeftOutError(f"{own.column.name} is a {own.type}, and refers to a {other.type}")
    if own.stores_json or own.column.type.element:
        raise LeftOutError(f"{own.column.name} cannot be compared")


def _check_links(near: Key, far: Key) -> None:
    single = len(near.columns) == len(far.columns) == 1
    if not single or far.referred != far.target.key or near.columns == far.columns:
        raise LeftOutError("a link needs one column for each side, and the target's key")
