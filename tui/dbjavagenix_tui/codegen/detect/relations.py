"""Suggests a relation for each foreign key: a reference, and children, links or a tree."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dbjavagenix_tui.codegen.detect.server_columns import is_audit_name
from dbjavagenix_tui.codegen.detect.sightings import Written
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.naming import Words
from dbjavagenix_tui.codegen.mapping.inferred_keys import ForeignKeys, noun_of
from dbjavagenix_tui.codegen.mapping.overrides import Overrides
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model import EntityMapping, Relation, RelationKind
from dbjavagenix_tui.codegen.model.suggestion import Suggestion, Treatment
from dbjavagenix_tui.codegen.recipe.model import RelationSetting, TableOverride
from dbjavagenix_tui.codegen.relations.joins import Joiner, LeftOutError
from dbjavagenix_tui.codegen.relations.recipe_joins import names_in_api, recipe_joins
from dbjavagenix_tui.schema.model import ForeignKey, Table, TableKind

# A request for a parent replaces its children, so only these words make a table part of another.
_PARTS = frozenset(("line", "item", "detail", "entry", "position", "row", "part"))
_JOINERS = (("to",), ("has",))
_BOOKKEEPING = re.compile(
    "(is)?deleted(at|time)?|del(ete)?flag|(lock)?version|tenantid"
    "|(granted|assigned|added|linked)(at|on|by|time|date)"
)
_PARENTS = re.compile("parent|pid|manager|reportsto|super|boss")
_TEXTS = {
    RelationKind.REFERENCE: "Show {name}, a row of {target}, in {source}",
    RelationKind.CHILDREN: "Read and write {name}, the rows of {target}, with {source}",
    RelationKind.LINKS: "Read, write and delete {name}, the links to {target}, with {source}",
    RelationKind.TREE: "List {source} as a tree",
}


class _Candidate(NamedTuple):
    source: str
    name: str
    setting: RelationSetting
    holder: Table
    keys: tuple[ForeignKey, ...]
    usual: bool = True


def relation_id(table: str, setting: RelationSetting) -> str:
    """That of its suggestion. It does not have the relation's name, which the user may change."""
    holder = setting.part
    return (
        f"relation:{table}:{setting.kind}:{holder}{'.' * bool(holder)}{'+'.join(setting.columns)}"
    )


def suggestion_id(relation: Relation) -> str:
    setting = RelationSetting(relation.kind, relation.target, relation.columns, relation.link_table)
    return relation_id(relation.source, setting)


def relations(
    tables: Sequence[Table], keys: ForeignKeys, mappings: Mappings, written: Written, modular: bool
) -> Iterator[Suggestion]:
    """Those that the recipe lacks. In a `modular` project, packages may not see each other."""
    entities, overrides = mappings.entities, mappings.overrides
    joiner, names = Joiner(entities, mappings.options, mappings.schema), dict[str, naming.Names]()
    present = {suggestion_id(each.relation) for each in recipe_joins(joiner, entities, overrides)}
    declares = any(table.foreign_keys for table in tables)
    for each in _candidates(keys, entities):
        source, setting = entities[each.source], each.setting
        try:
            found = suggestion_id(joiner.join(source, each.name, setting).relation)
        except LeftOutError:
            continue
        if found in present:
            continue
        present.add(found)
        if each.source not in names:
            names[each.source] = _names_in_use(source, overrides)
        target = entities[setting.target]
        name = _free(each.name, setting.kind, target, names[each.source])
        inferred = not all(key.name for key in each.keys)
        hidden = modular and source.classes.entity.package != target.classes.entity.package
        is_usual = each.usual and not hidden and not (inferred and declares)
        usual = Treatment.OFFERED if each.source in written else Treatment.APPLIED
        columns = " and ".join(f"{each.holder.id}.{'+'.join(key.columns)}" for key in each.keys)
        yield Suggestion(
            id=found,
            text=_TEXTS[setting.kind].format(name=name, source=each.source, target=setting.target),
            evidence=f"inferred from the name and type of {columns}"
            if inferred
            else f"by {columns}",
            treatment=usual if is_usual else Treatment.OPTIONAL,
            tables={each.source: TableOverride(relations={name: setting})},
        )


def link_keys(tables: Sequence[Table], mappings: Mappings) -> Iterator[Suggestion]:
    """A link cannot be deleted, nor mapped by JPA, without a key. No index makes this unique."""
    keyed = {table for table, each in mappings.entities.items() if each.key}
    keyless = {*mappings.entities, *(each.name for each in mappings.skipped)} - keyed
    for table in (each for each in tables if each.id in keyless and not each.primary_key):
        required = table.not_null_columns
        pair = _link_pair(table, table.foreign_keys)
        columns = tuple(key.columns[0] for key in pair)
        if pair and required.issuperset(columns) and keyed.issuperset(k.target for k in pair):
            yield Suggestion(
                id=f"key:{table.id}",
                text=f"Identify the rows of {table.id} by {' and '.join(columns)}",
                evidence="it links two tables and has no key; a unique index would be safer",
                treatment=Treatment.OPTIONAL,
                tables={table.id: TableOverride(key=columns)},
            )


def _names_in_use(entity: EntityMapping, overrides: Overrides) -> naming.Names:
    own = overrides.of_table(entity.table).relations
    related = (each for name, setting in own.items() for each in names_in_api(name, setting.kind))
    return naming.Names((*related, *(each.name for each in entity.properties)))


def _free(wanted: str, kind: RelationKind, target: EntityMapping, taken: naming.Names) -> str:
    """`createdByUser` beside the column `createdBy`."""
    noun = target.label.split()[-1].capitalize()
    noun = "Ref" if wanted.lower().endswith(noun.lower()) else noun
    other = wanted + (noun if kind is RelationKind.REFERENCE else "List")
    every = (wanted, *map(other.__add__, ("", *"23456789")))
    name = next((n for n in every if not any(e in taken for e in names_in_api(n, kind))), other)
    for each in names_in_api(name, kind):
        taken.claim(each)
    return name


def _candidates(keys_of: ForeignKeys, entities: dict[str, EntityMapping]) -> Iterator[_Candidate]:
    referred = {key.target for keys in keys_of.values() for key in keys}
    for table in (each.table for each in entities.values() if each.table.kind is TableKind.TABLE):
        order = {column.name: at for at, column in enumerate(table.columns)}
        keys = sorted(keys_of[table.id], key=lambda key: [order[name] for name in key.columns])
        # Rows that others refer to are things of their own, whatever their columns.
        pair = () if table.id in referred else _link_pair(table, keys)
        keys = [key for key in keys if key.target in entities]
        for key in keys:
            setting = RelationSetting(RelationKind.REFERENCE, key.target, key.columns)
            name = _name(_role(key, entities[table.id], entities[key.target]))
            yield _Candidate(table.id, name, setting, table, (key,))
        yield from _tree(table, keys)
        if not pair:
            yield from _children(entities[table.id], keys, entities)
        elif all(key.target in entities for key in pair):
            yield from _links(entities[table.id], pair, entities)


def _name(words: Words) -> str:
    return naming.property_name(" ".join(words))


def _role(key: ForeignKey, holder: EntityMapping, target: EntityMapping) -> Words:
    """`customer` for `customer_id`. A key of several columns is named after its target."""
    columns = [
        name for name in key.columns if not holder.tenant or name != holder.tenant.column.name
    ]
    words = naming.words_of(columns[0]) if len(columns) == 1 else ()
    referred = naming.words_of(key.target_columns[-1])[-1:]
    words = words[:-1] if words[-1:] in (("id",), referred) else words
    if key.target == holder.table.id and words in ((), ("pid",), ("parentid",)):
        return ("parent",)
    # Prisma calls a link table's columns A and B.
    return _noun(target) if re.fullmatch("[a-z]?", "".join(words)) else words


def _noun(entity: EntityMapping) -> Words:
    return tuple(entity.label.split())


def _tree(table: Table, keys: Sequence[ForeignKey]) -> Iterator[_Candidate]:
    own = [k for k in keys if k.target == table.id and not is_audit_name(k.columns[-1])]
    own.sort(key=lambda key: not _PARENTS.search(naming.plain_name(" ".join(key.columns))))
    for key in own[:1]:
        setting = RelationSetting(RelationKind.TREE, table.id, key.columns)
        yield _Candidate(table.id, "children", setting, table, (key,))


def _link_pair(table: Table, keys: Sequence[ForeignKey]) -> Sequence[ForeignKey]:
    """Its two keys, if it holds no more than those, an id and audit columns."""
    pair = [key for key in keys if not _is_bookkeeping(key.columns[-1]) and key.target != table.id]
    if len(pair) != 2:
        return ()
    rest = {each.name for each in table.columns if not _is_bookkeeping(each.name)}
    named = [[name for name in key.columns if name in rest] for key in pair]
    rest -= {*named[0], *named[1]}
    has_id = len(rest) == 1 and rest == set(table.primary_key)
    if any(tuple(each) in table.unique_columns for each in named):
        return ()
    return pair if len(named[0]) == len(named[1]) == 1 and (has_id or not rest) else ()


def _is_bookkeeping(column: str) -> bool:
    return is_audit_name(column) or bool(_BOOKKEEPING.fullmatch(naming.plain_name(column)))


def _links(
    link: EntityMapping, pair: Sequence[ForeignKey], entities: dict[str, EntityMapping]
) -> Iterator[_Candidate]:
    """A link belongs to the side that its table's name starts with. The other one is optional.

    So are both if the table has an id and a name of its own, as its rows may be more than links.
    """
    owners = [key for key in pair if _rest_of_name(link.table, entities[key.target].table)]
    has_id = len(link.table.primary_key) == 1
    usual = owners[:1] or ([] if has_id else pair)
    for near, far in (pair, pair[::-1]):
        setting = RelationSetting(
            RelationKind.LINKS, far.target, near.columns, link.table.id, far.columns
        )
        role = _role(far, link, entities[far.target])
        # `favoriteProducts` for user_favorite_products, beside another link to products.
        rest = _rest_of_name(link.table, entities[near.target].table)
        rest = rest[1:] if rest[:1] in _JOINERS else rest
        name = _name(naming.plural(rest if rest[-len(role) :] == role else role))
        yield _Candidate(near.target, name, setting, link.table, (near, far), near in usual)


def _children(
    child: EntityMapping, keys: Sequence[ForeignKey], entities: dict[str, EntityMapping]
) -> Iterator[_Candidate]:
    table, required = child.table, child.table.not_null_columns
    tenant = {child.tenant.column.name} if child.tenant else set()
    own_key = [name for name in table.primary_key if name not in tenant]
    found = []
    for key in (each for each in keys if required.issuperset(each.columns)):
        rest = _rest_of_name(table, entities[key.target].table)
        columns = set(key.columns) - tenant
        named = bool(rest) and _PARTS.issuperset(rest)
        if named or (
            columns and columns == set(own_key[: len(columns)]) and not _is_bookkeeping(own_key[0])
        ):
            name = _name(naming.plural(rest or _noun(child)))
            setting = RelationSetting(RelationKind.CHILDREN, table.id, key.columns)
            found.append(
                (not named, -len(columns), _Candidate(key.target, name, setting, table, (key,)))
            )
    yield from (each[2] for each in sorted(found, key=lambda each: each[:2])[:1])


def _rest_of_name(table: Table, parent: Table) -> Words:
    """`line` for `order_lines` and `orders`, where either may have a prefix."""
    own, other = (tuple(naming.singular((w,))[0] for w in noun_of(t)) for t in (table, parent))
    for words, start in ((own, other), (own, other[1:]), (own[1:], other), (own[1:], other[1:])):
        if start and words[: len(start)] == start:
            return words[len(start) :]
    return ()
