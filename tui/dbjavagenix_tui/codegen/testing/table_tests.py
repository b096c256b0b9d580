"""Which tables get a test, and what each one tries."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from dbjavagenix_tui.codegen.api.json_names import NAMINGS
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model import Entity, Notice, Operation, Operator
from dbjavagenix_tui.codegen.model.testing import ListTest, TableTest
from dbjavagenix_tui.codegen.recipe.style import EndpointStyle, Paging, Results
from dbjavagenix_tui.codegen.testing.samples import IDENTITIES, Sampler, may_grant

_OF_ONE_ROW = (Operation.GET, Operation.UPDATE, Operation.PATCH, Operation.DELETE)
_ASKS_A_RIGHT = re.compile(r"@[\w.]*(?:Secured|RolesAllowed|PreAuthorize\(\"has\w*(?:Role|Auth))")


def with_tests(entities: Sequence[Entity], mappings: Mappings) -> tuple[list[Entity], list[Notice]]:
    """A table that cannot have its test loses that layer. The notices say why."""
    wanted = [each for each in entities if Layer.TEST in each.layers]
    if not wanted:
        return list(entities), []
    obstacles = {each.table.id: _obstacle(each, mappings) for each in wanted if not each.house}
    tested = [each for each in wanted if obstacles.get(each.table.id) == "" and _verbs(each)]
    sampler = Sampler(mappings, {e.table.id: e for e in tested if Operation.CREATE in _verbs(e)})
    by_id = {each.table.id: each for each in entities}
    for each in wanted:
        layers = tuple(layer for layer in each.layers if layer is not Layer.TEST)
        by_id[each.table.id] = structs.replace(each, layers=layers)
    for each in tested:
        test = _test(each, sampler, by_id, mappings.platform.security)
        by_id[each.table.id] = structs.replace(each, test=test)
    notices = [Notice(t, f"It gets no test, as {why}.") for t, why in obstacles.items() if why]
    return list(by_id.values()), notices


def _obstacle(entity: Entity, mappings: Mappings) -> str:
    options, naming = mappings.options[entity.group], mappings.platform.json.naming
    styles = structs.astuple(options.endpoints)
    shapes = {structs.replace(each, name="", annotations=()) for each in styles}
    usual = ({EndpointStyle()}, Results(), Paging(), "")
    if (shapes, options.results, options.paging, options.not_found) != usual:
        return "the recipe changes its endpoints' paths, parameters or results"
    if naming and naming not in NAMINGS:
        return f"the names in its JSON come from {naming}"
    if mappings.setups[entity.group].datasource_of(entity.table):
        return "a test can roll back the primary datasource only"
    return ""


def _verbs(entity: Entity) -> dict[str, str]:
    """A row is read, changed and deleted at the `Location` that its POST answers with."""
    is_located = any(each.location for each in entity.endpoints)
    creates = may_grant(entity) or not any(each.required for each in entity.granting)
    tried = (Operation.LIST, *(Operation.CREATE, *_OF_ONE_ROW * is_located) * creates)
    return {each.operation: each.verb for each in entity.endpoints if each.operation in tried}


def _test(entity: Entity, sampler: Sampler, by_id: dict[str, Entity], secured: bool) -> TableTest:
    verbs = _verbs(entity)
    guarded = (e for e in entity.endpoints if secured and any(map(_ASKS_A_RIGHT.match, e.guards)))
    test = TableTest(
        verbs=verbs,
        sample=None,
        rows=sampler.name("content"),
        reference_key=sampler.name("id"),
        guarded=tuple(each.operation for each in guarded if each.operation in verbs),
    )
    if Operation.CREATE not in verbs:
        return test
    equal = (each for each in entity.filter.columns if each.operator is Operator.EQUALS)
    filters = [(e.name, e.column_property.name) for e in equal if e.column_property.key]
    required = (sampler.name(each.name) for each in entity.properties if each.required)
    test = structs.replace(
        test,
        sample=sampler.sample(entity),
        key_filters=tuple((sampler.name(a), sampler.name(b)) for a, b in filters)
        * (len(filters) == len(entity.key)),
        is_single=sampler.is_single(entity.table),
        required=next(required, ""),
        version=sampler.name(entity.version.property.name) if entity.version else "",
    )
    if Operation.GET not in verbs:
        return test
    lists = tuple(_lists(entity, sampler, by_id))
    scopes = tuple(name for kind, name in IDENTITIES.items() if kind in entity.scope_kinds)
    return structs.replace(test, references=sampler.references(entity), lists=lists, scopes=scopes)


def _lists(entity: Entity, sampler: Sampler, by_id: dict[str, Entity]) -> Iterator[ListTest]:
    for part in entity.related.written:
        holder, lookup = by_id[part.key.holder.table.id], part.lookup
        holder = structs.replace(holder, may_grant=entity.may_grant)
        if holder.granting and not may_grant(entity):
            continue
        sample = sampler.link(holder, lookup.key) if lookup else sampler.sample(holder, part.key)
        names = sampler.name(part.sent), sampler.name(part.relation.name)
        yield ListTest(part.relation.accessor, *names, holder.sql, sample, lookup is not None)
