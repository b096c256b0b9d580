"""Asks about endpoints that might serve the wrong callers, or the wrong database."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from dbjavagenix_tui.codegen.api.guards import has_guards
from dbjavagenix_tui.codegen.artifacts import WEB_LAYERS, Layer
from dbjavagenix_tui.codegen.detect.sightings import Sighting, Written
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model import EntityMapping
from dbjavagenix_tui.codegen.model.suggestion import Treatment
from dbjavagenix_tui.codegen.recipe.model import TableOverride
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.project.url_rules import VERBS, Admits, admitted, admitted_below

GUARDS = "guards"


def is_guarded(mappings: Mappings, project: Project) -> bool:
    """Whether the project tells one caller from another at all."""
    by_recipe = any(has_guards(each) or each.may_grant for each in mappings.options.values())
    return bool(project.guards or project.url_rules or mappings.platform.security or by_recipe)


def guards(mappings: Mappings, written: Written, project: Project) -> Iterator[Sighting]:
    """The new controllers that might let in someone whom the project's own keep out."""
    open_groups = {name for name, options in mappings.options.items() if not has_guards(options)}
    usual = cache(partial(_usually_admitted, project))
    for table, entity in mappings.entities.items() if project.guards or project.url_rules else ():
        if table in written or entity.group not in open_groups or not has_endpoints(entity):
            continue
        doubt = project.guards and f"{project.guards} checks one"
        if doubt := doubt or _url_doubt(project, mappings.names[table].route or "", usual):
            reason = "they would check no permission"
            evidence = f"{doubt}; if declined, the endpoints check none"
            question = no_endpoints(GUARDS, reason, entity, False, evidence)
            yield question._replace(layer=Layer.CONTROLLER)


def _url_doubt(project: Project, route: str, usual: Callable[[str], Admits]) -> str:
    """Empty if the URL rules guard the route as they do the project's own, or guard nothing."""
    chains = project.url_rules
    guarding = [c for c in chains if any(each.admits is not Admits.ANYONE for each in c.rules)]
    for verb in VERBS if guarding else ():
        admits = admitted_below(chains, verb, route)
        if admits is Admits.UNKNOWN:
            unclear = (c for c in chains if admitted_below([c], verb, route) is Admits.UNKNOWN)
            return f"it is not clear whether {next(unclear, guarding[0]).path} guards {route}"
        if admits is Admits.ANYONE and (verb != "GET" or usual(verb) > admits):
            return f"the rules in {guarding[0].path} let anyone {verb} {route}"
        if admits < usual(verb):
            return f"the rules in {guarding[0].path} ask a role for most routes, but not {route}"
    return ""


def _usually_admitted(project: Project, verb: str) -> Admits:
    """Whom the URL rules let through to most of the project's own controllers."""
    routes = (each.routes for each in project.types if each.routes)
    found = sorted(admitted(project.url_rules, verb, *each) for each in routes)
    return found[len(found) // 2] if found else Admits.ANYONE


def datasources(mappings: Mappings, written: Written) -> Iterator[Sighting]:
    """The tables of a second datasource, whose code nothing is known to send there."""
    for table, entity in mappings.entities.items():
        name = mappings.setups[entity.group].datasource_of(entity.table)
        if name and not entity.datasource and has_endpoints(entity):
            reason = f"they would run on the primary datasource, not {name}"
            evidence = f"decline if the project itself routes their code to {name}"
            yield no_endpoints(f"datasource:{name}", reason, entity, table in written, evidence)


def has_endpoints(entity: EntityMapping) -> bool:
    return Layer.CONTROLLER in entity.layers and bool(entity.wanted)


def no_endpoints(
    name: str, reason: str, entity: EntityMapping, has_code: bool, evidence: str
) -> Sighting:
    """The question whether to leave a table without endpoints.

    A controller that is there is emptied: as an orphan, it would stay and go on serving.
    """
    layers = tuple(each for each in entity.layers if each not in WEB_LAYERS)
    override = TableOverride(operations=()) if has_code else TableOverride(layers=layers)
    text = f"Generate no endpoints, as {reason}"
    return Sighting(name, text, entity.table.id, override, Treatment.ASKED, evidence)
