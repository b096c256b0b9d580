"""The endpoints of a controller as it is rendered, since the user may have edited its template."""

from msgspec import structs

from dbjavagenix_tui.codegen.house.description import operation_of
from dbjavagenix_tui.codegen.house.pick.handlers import handlers_of
from dbjavagenix_tui.codegen.house.slice import guards
from dbjavagenix_tui.codegen.model import Entity
from dbjavagenix_tui.java.elements import parse


def as_served(entity: Entity, controller: str, others: str) -> Entity:
    """`others` is the text of its other files. Where a path is not spelt out, nothing changes."""
    owners, route = parse(controller).types(), entity.route or ""
    handlers = handlers_of(owners[0], set()) if owners else []
    if not handlers or not all(each.path.startswith(route) for each in handlers):
        return entity
    on_class = list(filter(guards.is_check, owners[0].annotations))
    elsewhere = " ".join(others.split())
    stored = {(each.verb, each.path): each for each in entity.endpoints}
    endpoints = []
    for each in handlers if stored else ():
        path = each.path.removeprefix(route)
        old = stored.get((each.verb, path))
        checks = [check.text for check in (*on_class, *guards.checks_in(each.method))]
        checks += (guard for guard in (old.guards if old else ()) if guard in elsewhere)
        new = structs.replace(entity.endpoints[0], operation=operation_of(each), verb=each.verb)
        endpoints.append(structs.replace(old or new, path=path, guards=tuple(checks)))
    return structs.replace(entity, endpoints=tuple(endpoints))
