"""Who may call the generated endpoints, and which permissions someone has to grant."""

import re
from collections.abc import Sequence

from dbjavagenix_tui.changes.model import Plan
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.libraries import SPRING_SECURITY, first_match
from dbjavagenix_tui.codegen.model import Entity
from dbjavagenix_tui.project.model import Project, Scope
from dbjavagenix_tui.project.url_rules import Admits, admitted
from dbjavagenix_tui.text import counted, first_few

_LIBRARIES = {
    "Spring Security": SPRING_SECURITY,
    "Shiro": ("org.apache.shiro:shiro-spring*", "org.apache.shiro:shiro-web"),
    "Sa-Token": ("cn.dev33:sa-token-*",),
}
_SPRINGS = re.compile(r"@(?:[\w.]+\.)?(?:P(?:re|ost)Authorize|Secured|RolesAllowed)\b")
_LOGIN = re.compile(r'"is(?:Fully)?Authenticated\(\)"|Requires(?:Authentication|User)|Login\b')
_ADMITTED = {
    Admits.UNKNOWN: "It is not clear whether {} keeps anyone out.",
    Admits.ANYONE: "The URL rules in {} let anyone call some or all of them.",
    Admits.SIGNED_IN: "The URL rules in {} ask for a login.",
    Admits.SOME: "The URL rules in {} limit who may call them.",
}


def new_permissions(plan: Plan, entities: Sequence[Entity]) -> list[str]:
    """The names that the written controllers check, and that no generated one checked before."""
    controllers = [each for each in plan.changes if each.layer == Layer.CONTROLLER]
    written = {each.table: each for each in controllers if each.applies and each.generated}
    names, known = [], set[str]()
    for entity in entities if written else ():
        if change := written.get(entity.table.id):
            texts = f"{change.generated} {entity.may_grant if change.base is None else ''}"
            names += [each for each in entity.permissions if each in texts]
            known.update(re.findall(r"""(?<=["'])[^"'\n]+(?=["'])""", change.base or ""))
        elif entity.table.id in plan.stored.tables:
            known.update(entity.permissions)
    return [name for name in dict.fromkeys(names) if name not in known]


def access_note(project: Project, entities: Sequence[Entity], is_whole: bool) -> str:
    """Empty if there is no endpoint. Unless it `is_whole`, the project has other tables too."""
    served = [each for each in entities if each.route and each.endpoints]
    if not served:
        return ""
    plain = ((e, p) for e in served for p in e.properties if p.secret and not p.hashed)
    secrets = [f"{entity.table.id}.{each.column.name}" for entity, each in plain]
    stored = f" Secrets are stored as they are sent: {first_few(secrets)}." if secrets else ""
    shared = [each.table.id for each in served if not each.is_scoped]
    is_mixed = 0 < len(shared) < len(served)
    rows = f" No tenant or owner limits the rows of {first_few(shared)}." if is_mixed else ""
    return _guards(project, served, "" if is_whole else " of these tables") + rows + stored


def _guards(project: Project, served: Sequence[Entity], whose: str) -> str:
    unguarded = [f"{each.verb} {e.route}{each.path}" for e in served for each in e.unguarded]
    if not unguarded:
        return _every_endpoint(project, served, whose)
    used = [each for each in project.module.dependencies if each.scope is not Scope.TEST]
    library = next((name for name, keys in _LIBRARIES.items() if first_match(used, keys)), "")
    if len(unguarded) < sum(len(each.endpoints) for each in served):
        verb = "checks" if len(unguarded) == 1 else "check"
        which = (
            f"{counted(len(unguarded), 'endpoint')} {verb} no permission: {first_few(unguarded)}."
        )
    elif library or project.guards or project.url_rules:
        which = f"No endpoint{whose} checks a permission."
    else:
        return f"The endpoints{whose} have no authentication."
    return f"{which} {_url_rules(project, served, library)}".rstrip()


def _every_endpoint(project: Project, served: Sequence[Entity], whose: str) -> str:
    guards = [endpoint.guards for each in served for endpoint in each.endpoints]
    if not project.method_security and any(_SPRINGS.match(g) for each in guards for g in each):
        return (
            f"Every endpoint{whose} has a guard's annotation, but the project's code has no "
            "@EnableMethodSecurity, without which Spring ignores it."
        )
    only_login = any(all(map(_LOGIN.search, each)) for each in guards)
    return f"Every endpoint{whose} checks a permission{' or a login' * only_login}."


def _url_rules(project: Project, served: Sequence[Entity], library: str) -> str:
    """What they do for the endpoints that check nothing themselves."""
    if not project.url_rules:
        return f"The URL rules of {library} decide who may call them." if library else ""
    requests = ((each.verb, f"{e.route}{each.path}") for e in served for each in e.unguarded)
    weakest = min(admitted(project.url_rules, *each) for each in requests)
    paths = list(dict.fromkeys(each.path for each in project.url_rules))
    return _ADMITTED[weakest].format(first_few(paths))
