"""From the relations of all tables to what each table's code does for them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from dbjavagenix_tui.codegen.api.keys import WHOLE_NUMBERS
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.mapping.tables import Setup
from dbjavagenix_tui.codegen.model import (
    EntityMapping,
    Guard,
    JavaType,
    Join,
    Owner,
    Related,
    RelationKind,
)
from dbjavagenix_tui.codegen.relations.deletes import Deletes
from dbjavagenix_tui.codegen.relations.parts import add_part
from dbjavagenix_tui.codegen.relations.table_share import TableShare
from dbjavagenix_tui.schema.model import Engine


def related_by_table(
    joins: Sequence[Join],
    setups: Mapping[str, Setup],
    entry_class: Callable[[EntityMapping], JavaType],
) -> dict[str, Related]:
    """`setups` are those of each group. `entry_class` names the DTO for a child in a request."""
    lists = defaultdict[str, list[Join]](list)
    for join in joins:
        if join.relation.kind in (RelationKind.CHILDREN, RelationKind.LINKS):
            lists[join.key.target.table.id].append(join)
    deletes = Deletes(each for own in lists.values() for each in own)
    tables: dict[str, TableShare] = {}

    def owner_of(user: EntityMapping, source: EntityMapping) -> Owner | None:
        owner = deletes.owner(source)
        named = owner.tables if owner else ()
        return owner if all(_can_query(user, each, setups[each.group]) for each in named) else None

    def table(entity: EntityMapping) -> TableShare:
        if entity.table.id not in tables:
            tables[entity.table.id] = TableShare(entity, setups[entity.group], owner_of)
        return tables[entity.table.id]

    def add_lists(owner: str) -> None:
        """A list depends on the lists of its own rows, so those come first."""
        for join in sorted(lists.pop(owner, ()), key=lambda each: each.far is not None):
            add_lists(join.key.holder.table.id)
            owning, own = table(join.key.target), table(join.key.holder)
            add_part(owning, own, join, entry_class, deletes.removal(join))

    for join in joins:
        table(join.key.holder).add(join)
    for owner in list(lists):
        add_lists(owner)
    return {name: each.related(tuple(_guards(each))) for name, each in tables.items()}


def _can_query(user: EntityMapping, other: EntityMapping, setup: Setup) -> bool:
    """Whether the service of `user` can name the other table in a condition.

    A mapper has it in SQL. Any other DAO needs its entity class.
    """
    if FLAVORS[user.flavor].dao_interfaces_are_mappers:
        return True
    near = other.classes.entity.package == user.classes.service_impl.package
    visible = near or setup.options.visibility.entity == "public"
    return visible and other.flavor is user.flavor


def _guards(own: TableShare) -> Iterator[Guard]:
    entity, rules = own.entity, FLAVORS[own.entity.flavor]
    # SQLite's error does not say which key is violated, nor does a flush say in which row.
    unnamed = own.setup.platform.engine is Engine.SQLITE or rules.flushes
    lookups = {
        each.key.columns: each
        for each in (reference.lookup for reference in own.references)
        if each.declared and (each.hides_rows or (unnamed and not rules.sets_reference(each)))
    }
    tree = own.tree.key if own.tree else None
    guarded = {columns: each.key for columns, each in lookups.items()}
    for columns, key in (guarded | ({tree.columns: tree} if tree else {})).items():
        if not entity.takes_requests or all(each.read_only for each in columns):
            continue
        whole = len(columns) == 1 and columns[0].java_type in WHOLE_NUMBERS
        takes_zero = whole and (columns[0].column.default or "").strip("'") == "0"
        name = naming.class_name(naming.words_of(columns[-1].name))
        yield Guard(
            name=own.methods.claim(f"check{name}"),
            before=own.variables.claim(f"old{name}"),
            columns=columns,
            key=key,
            lookup=lookups.get(columns),
            in_tree=key is tree,
            zero_is_root=key is tree and takes_zero,
        )
