"""Suggests a relation for each foreign key: a reference, and children, links or a tree."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dbjavagenix_tui.codegen.detect.server_columns import is_audit_name
from dbjavagenix_tui.codegen.detect.suggestion import Suggestion
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.naming import Words
from dbjavagenix_tui.codegen.model import Context, Entity, Relation, RelationKind
from dbjavagenix_tui.codegen.recipe.model import RelationSetting, TableOverride
from dbjavagenix_tui.codegen.relations.inferred_keys import KeyGuesser, noun_of
from dbjavagenix_tui.codegen.relations.joins import Joiner, LeftOutError
from dbjavagenix_tui.codegen.relations.recipe_joins import names_in_api
from dbjavagenix_tui.schema.model import ForeignKey, Table, TableKind

_PREFIX = "relation:"
# Deleting a parent deletes its children, so only these words make a table a part of another.
_PARTS = frozenset(("line", "item", "detail", "entry", "position", "row", "part"))
_BOOKKEEPING = re.compile(
    "(is)?deleted(at|time)?|del(ete)?flag|(lock)?version|tenantid"
    "|(granted|assigned|added|linked)(at|on|by|time|date)"
)
_PARENTS = re.compile("parent|pid|manager|reportsto|super|boss")
_TEXTS = {
    RelationKind.REFERENCE: "Show {name}, a row of {target}, in {source}",
    RelationKind.CHILDREN: "Read, write and delete {name}, the rows of {target}, with {source}",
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


def is_relation(suggestion: str) -> bool:
    return suggestion.startswith(_PREFIX)


def suggestion_id(relation: Relation) -> str:
    """It does not have the relation's name, which the user may change."""
    holder = relation.link_table or relation.target * (relation.kind is RelationKind.CHILDREN)
    columns = "+".join(relation.columns)
    return f"{_PREFIX}{relation.source}:{relation.kind}:{holder}{'.' * bool(holder)}{columns}"


def relations(tables: Sequence[Table], context: Context, modular: bool) -> Iterator[Suggestion]:
    """Those that the recipe lacks. In a `modular` project, packages may not see each other."""
    entities = {each.table.id: each for each in context.entities}
    options = {"": context.options} | {name: each.options for name, each in context.groups.items()}
    joiner, names = Joiner(entities, options), dict[str, naming.Names]()
    present: set[str] = set()
    for entity in context.entities:
        present.update(map(suggestion_id, entity.related.relations))
        for part in entity.related.lists:
            joiner.note_part(part.key, links=part.lookup is not None)
    declares = any(table.foreign_keys for table in tables)
    for each in _candidates(tables, entities):
        source, setting = entities[each.source], each.setting
        if setting.kind is RelationKind.TREE and source.related.tree:
            continue
        try:
            found = suggestion_id(joiner.join(source, each.name, setting).relation)
        except LeftOutError:
            continue
        if found in present:
            continue
        present.add(found)
        if each.source not in names:
            names[each.source] = _names_in_use(source)
        target = entities[setting.target]
        name = _free(each.name, setting.kind, target, names[each.source])
        inferred = not all(key.name for key in each.keys)
        apart = modular and source.classes.entity.package != target.classes.entity.package
        columns = " and ".join(f"{each.holder.id}.{'+'.join(key.columns)}" for key in each.keys)
        yield Suggestion(
            _TEXTS[setting.kind].format(name=name, source=each.source, target=setting.target),
            {},
            found,
            f"inferred from the name and type of {columns}" if inferred else f"by {columns}",
            automatic=each.usual and not apart and not (inferred and declares),
            overrides={each.source: TableOverride(relations={name: setting})},
        )


def link_keys(tables: Sequence[Table], context: Context) -> Iterator[Suggestion]:
    """A link cannot be deleted, nor mapped by JPA, without a key. No index makes this unique."""
    keyed = {each.table.id for each in context.entities if each.key}
    for table in (each for each in tables if each.id not in keyed and not each.primary_key):
        required = {column.name for column in table.columns if not column.nullable}
        pair = _link_pair(table, table.foreign_keys)
        columns = tuple(key.columns[0] for key in pair)
        if pair and required.issuperset(columns) and keyed.issuperset(k.target for k in pair):
            yield Suggestion(
                f"Identify the rows of {table.id} by {' and '.join(columns)}",
                {},
                f"key:{table.id}",
                "it links two tables and has no key; a unique index would be safer",
                automatic=False,
                overrides={table.id: TableOverride(key=columns)},
            )


def _names_in_use(entity: Entity) -> naming.Names:
    dtos = (entity.request, entity.response, entity.filter)
    members = (each.name for dto in dtos for each in dto.members)
    return naming.Names((*members, *(each.name for each in entity.properties)))


def _free(wanted: str, kind: RelationKind, target: Entity, taken: naming.Names) -> str:
    """`createdByUser` beside the column `createdBy`."""
    noun = target.label.split()[-1].capitalize()
    noun = "Ref" if wanted.lower().endswith(noun.lower()) else noun
    other = wanted + (noun if kind is RelationKind.REFERENCE else "List")
    every = (wanted, *map(other.__add__, ("", *"23456789")))
    name = next((n for n in every if not any(e in taken for e in names_in_api(n, kind))), other)
    for each in names_in_api(name, kind):
        taken.claim(each)
    return name


def _candidates(tables: Sequence[Table], entities: dict[str, Entity]) -> Iterator[_Candidate]:
    tables = [each for each in tables if each.id in entities and each.kind is TableKind.TABLE]
    guesser = KeyGuesser(tables)
    keys_of = {table.id: [*table.foreign_keys, *guesser.keys_of(table)] for table in tables}
    referred = {key.target for keys in keys_of.values() for key in keys}
    for table in tables:
        keys = keys_of[table.id]
        order = {column.name: at for at, column in enumerate(table.columns)}
        keys.sort(key=lambda key: [order[name] for name in key.columns])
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


def _role(key: ForeignKey, holder: Entity, target: Entity) -> Words:
    """`customer` for `customer_id`. A key of several columns is named after its target."""
    columns = [
        name for name in key.columns if not holder.tenant or name != holder.tenant.column.name
    ]
    words = naming.words_of(columns[0]) if len(columns) == 1 else ()
    referred = naming.words_of(key.target_columns[-1])[-1:]
    words = words[:-1] if words[-1:] in (("id",), referred) else words
    if key.target == holder.table.id and words in ((), ("pid",), ("parentid",)):
        return ("parent",)
    return words or tuple(target.label.split())


def _tree(table: Table, keys: Sequence[ForeignKey]) -> Iterator[_Candidate]:
    own = [k for k in keys if k.target == table.id and not is_audit_name(k.columns[-1])]
    own.sort(key=lambda key: not _PARENTS.search("".join(naming.words_of(" ".join(key.columns)))))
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
    unique = [list(index.columns) for index in table.indexes if index.unique]
    if any(each in unique for each in named):
        return ()
    return pair if len(named[0]) == len(named[1]) == 1 and (has_id or not rest) else ()


def _is_bookkeeping(column: str) -> bool:
    return is_audit_name(column) or bool(_BOOKKEEPING.fullmatch("".join(naming.words_of(column))))


def _links(
    link: Entity, pair: Sequence[ForeignKey], entities: dict[str, Entity]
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
        name = _name(naming.plural(rest if rest[-len(role) :] == role else role))
        yield _Candidate(near.target, name, setting, link.table, (near, far), near in usual)


def _children(
    child: Entity, keys: Sequence[ForeignKey], entities: dict[str, Entity]
) -> Iterator[_Candidate]:
    table = child.table
    required = {column.name for column in table.columns if not column.nullable}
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
            name = _name(naming.plural(rest or tuple(child.label.split())))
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
