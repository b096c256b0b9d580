"""Step 6: finds what the templates would get wrong, above all a right that they do not check."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from dbjavagenix_tui.codegen.house.abstract.classes import Classes
from dbjavagenix_tui.codegen.house.jinja_text import has_value, without_tags
from dbjavagenix_tui.codegen.house.pick.handlers import Handler
from dbjavagenix_tui.codegen.house.slice import guards
from dbjavagenix_tui.codegen.house.slice.code import STRING, Code, owner_of
from dbjavagenix_tui.codegen.house.slice.files import OwnFiles
from dbjavagenix_tui.codegen.house.slice.neighbours import Neighbours
from dbjavagenix_tui.codegen.house.slice.runs import Runs
from dbjavagenix_tui.java.elements import CALL, Element
from dbjavagenix_tui.java.syntax import code_only

_ROLE = re.compile(r"(?i)role|admin|isAuthenticated|login")
_CONFIGURES = re.compile(r"Config|Security|Shiro|Interceptor|Aspect|Filter|Tenant|Permission|Rule")
_URL_RULES = re.compile(r"Matchers?\(|PathPatterns\(|ChainDefinition|SaRouter|\.match\(")
_STRING = re.compile(r'"((?:\\.|[^"\\\n])*)"')


def quoted(element: Element) -> str:
    text = " ".join(element.text.split())
    place = f"{element.file.path.rpartition('/')[2]}:{element.line}"
    return f"`{text if len(text) <= 80 else text[:77] + '...'}` of {place}"


def borrowed_rights(code: Code, classes: Classes, neighbours: Neighbours) -> Iterator[str]:
    """The rights that a check names, which are neither the new table's nor every feature's."""
    for check in (each for top in code.roots.values() for each in guards.checks_in(top)):
        arguments = check.child("arguments")
        for each in arguments.find(STRING, "identifier") if arguments else ():
            if each.kind != STRING and not re.fullmatch(r"[A-Z][A-Z\d_]+", each.text):
                continue
            declared = code.variable(each)
            is_own = declared is not None and declared.file.path in code.texts
            named = (declared.child("value") if declared and is_own else None) or each
            template = classes.text(named)
            kept = guards.PERMISSION.findall(without_tags(template))
            kept += [] if has_value(template) or _ROLE.search(check.text) else [each.text]
            if any(not neighbours.say(text, share=0.5) for text in kept):
                yield f"a right of their own in place of {quoted(check)}"


def own_scopes(code: Code) -> Iterator[str]:
    """The annotations that narrow rows by the feature's own table, as `deptAlias` does."""
    for each in code.find("annotation"):
        keys = " ".join(key for key, _ in each.named_arguments)
        if guards.is_sensitive_text(each.name) and code.own.names_it(keys):
            yield f"a scope of their own in place of {quoted(each)}"


def missing_guards(
    guarded: Mapping[Handler, Sequence[str]], neighbours: Neighbours
) -> Iterator[str]:
    """The operations that it leaves open, while most other features do not."""
    for handler in (each for each, found in guarded.items() if each.operation and not found):
        twins = [
            h for f in neighbours.features for h in f.handlers if h.operation is handler.operation
        ]
        checked = [each for each in twins if guards.checks_in(each.method) or _class_checks(each)]
        if len(checked) * 3 > len(twins) * 2:
            other = checked[0].method.file.path.rpartition("/")[2]
            yield f"a check on {handler.verb} {handler.path}, which {other} has"


def _class_checks(handler: Handler) -> bool:
    owner = handler.method.enclosing("class_declaration")
    return owner is not None and any(map(guards.is_check, owner.annotations))


def outside_rules(own: OwnFiles, route: str) -> Iterator[str]:
    """The project's rules that name its route, table or classes, and so miss a new feature."""
    sources = own.feature.sources
    names = [each.name for each in (own.entity, own.feature.controller)]
    for each in sources.project.types:
        if each in own.classes or each.routes or not _CONFIGURES.search(each.name):
            continue
        if not re.search("Config|Aspect|Component", " ".join(each.annotations)):
            continue
        text = sources.text(each.path)
        lines = [line for line in text.splitlines() if not re.match(r"\s*(?://|\*|import)", line)]
        for line in lines:
            strings = _STRING.findall(line)
            is_route = (
                _URL_RULES.search(text)
                and route
                and any(
                    s.startswith("/") and own.names_it(s) and s.rstrip("/*").startswith(route)
                    for s in strings
                )
            )
            is_open = re.search("permitAll|anon|exclude|ignor", line) and "hasR" not in line
            is_scoped = guards.is_sensitive_text(
                each.name + line + " ".join(re.findall(r"TENANT\w*", text)).title()
            ) and (own.table in strings or f"{own.entity.name}.class" in line)
            is_advised = "execution(" in line and any(name in line for name in names)
            if (is_route and not is_open) or is_scoped or is_advised:
                yield f"the rule `{line.strip()[:80]}` of {each.path.rpartition('/')[2]}"
                break


def old_names(own: OwnFiles, template: str) -> list[str]:
    """The feature's own classes that a template still names, also as `QDesk` or `Desk_`."""
    text = code_only(without_tags(template).encode()).decode()
    words = set(re.findall(r"[\w\0]+", text))
    names = (each.name for each in own.classes)
    return [each for each in names if words & {each, f"Q{each}", f"{each}_"}]


def dangling_call(code: Code, runs: Runs, removed: Collection[tuple[str, str]]) -> Element | None:
    """One of a method that was taken out."""
    for call in (each for each in code.find(CALL) if not (code.targets(each) or runs.holds(each))):
        receiver = call.child("object")
        owner = code.type_of(receiver) if receiver else owner_of(call).name
        if (owner, call.name) in removed and not re.match(
            "[gs]et[A-Z]|equals$|hashCode$|toString$", call.name
        ):
            return call
    return None
