"""Asks about endpoints that might serve the wrong callers, or the wrong rows."""

import re
from collections.abc import Iterator

from dbjavagenix_tui.codegen.api.endpoints import has_guards
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.detect.sightings import Sighting, Written, plain_name
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model import EntityMapping
from dbjavagenix_tui.codegen.model.suggestion import Treatment
from dbjavagenix_tui.codegen.recipe.model import TableOverride

GUARDS = "guards"
_TENANT = re.compile("tenant(?:id|code|key|no|uuid)?")


def tenants(mappings: Mappings, written: Written) -> Iterator[Sighting]:
    """The tables with a tenant's column by which nothing is known to filter."""
    for table, entity in mappings.entities.items():
        columns = mappings.tables[table].columns if _has_endpoints(entity) else ()
        for each in () if entity.tenant else columns:
            name = each.column.name
            # The table of the tenants themselves is exempt, and so is a column for requests to set.
            is_exempt = (name,) == entity.table.primary_key or each.choices.read_only is False
            if not is_exempt and _TENANT.fullmatch(plain_name(name)):
                yield Sighting(
                    f"tenant:{name}",
                    f"Generate no endpoints, as nothing separates tenants by {name}",
                    table,
                    _without_endpoints(entity, table in written),
                    Treatment.ASKED,
                    "if declined, each caller reads and changes every tenant's rows",
                )


def guards(mappings: Mappings, written: Written, guarded: str) -> Iterator[Sighting]:
    """The new controllers that would check no permission, as the project's file `guarded` does."""
    open_groups = {name for name, options in mappings.options.items() if not has_guards(options)}
    for table, entity in mappings.entities.items() if guarded else ():
        if table not in written and entity.group in open_groups and _has_endpoints(entity):
            yield Sighting(
                GUARDS,
                "Generate no endpoints, as they would check no permission",
                table,
                _without_endpoints(entity, False),
                Treatment.ASKED,
                f"{guarded} checks one; if declined, the endpoints are open",
                Layer.CONTROLLER,
            )


def datasources(mappings: Mappings, written: Written) -> Iterator[Sighting]:
    """The tables of a second datasource, whose code nothing is known to send there."""
    for table, entity in mappings.entities.items():
        own = mappings.overrides.of_table(entity.table).datasource
        name = own or mappings.setups[entity.group].datasource
        if name and not entity.datasource and _has_endpoints(entity):
            yield Sighting(
                f"datasource:{name}",
                f"Generate no endpoints, as they would run on the primary datasource, not {name}",
                table,
                _without_endpoints(entity, table in written),
                Treatment.ASKED,
                f"decline if the project itself routes their code to {name}",
            )


def _has_endpoints(entity: EntityMapping) -> bool:
    return Layer.CONTROLLER in entity.layers and bool(entity.wanted)


def _without_endpoints(entity: EntityMapping, has_code: bool) -> TableOverride:
    """A controller that is there is emptied: as an orphan, it would stay and go on serving."""
    if has_code:
        return TableOverride(operations=())
    return TableOverride(layers=tuple(each for each in entity.layers if each != Layer.CONTROLLER))
