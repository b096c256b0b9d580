"""Checks of a house style's settings. Each error names its key."""

import re
from collections.abc import Iterable

from msgspec import structs

from dbjavagenix_tui.codegen.artifacts import TABLE_CLASSES, Role
from dbjavagenix_tui.codegen.java.placeholders import CASES, NAMES, PLACEHOLDER, placeholders_in
from dbjavagenix_tui.codegen.java.types import OVERRIDE_TYPES, Family
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.codegen.recipe.style import (
    PAGEABLE,
    STYLED_OPERATIONS,
    XML_LOCATION,
    EndpointStyle,
    Operation,
    Paging,
    Result,
)
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe, check_route
from dbjavagenix_tui.java.syntax import is_identifier, is_qualified_name, parse_java
from dbjavagenix_tui.text import likely_fix

TYPES = ("entity", "key", "dao", "request", "response", "filter", "service")
"""The placeholders for a table's classes. `key` is its key's type."""
_PAGE = ("rows", "total", "page", "size", "pages")
_DATE_TYPES = [name for name, each in OVERRIDE_TYPES.items() if each.family is Family.TIMESTAMP]

# Each kind of Java in a setting, in a class around it.
_EXPRESSION = "class A {{ Object a = {}; }}"
_TYPE = "class A {{ {} a() {{}} }}"
_ANNOTATION = "{} class A {{}}"

_DTO_USERS = (Role.CONVERTER, Role.SERVICE, Role.SERVICE_IMPL, Role.CONTROLLER)
_USERS = {
    Role.ENTITY: (Role.DAO, Role.CONVERTER, Role.SERVICE_IMPL),
    Role.KEY: (Role.DAO, Role.SERVICE, Role.SERVICE_IMPL, Role.CONTROLLER),
    Role.DAO: (Role.SERVICE_IMPL,),
    Role.CONVERTER: (Role.SERVICE_IMPL,),
    Role.REQUEST: _DTO_USERS,
    Role.RESPONSE: _DTO_USERS,
    Role.FILTER: (Role.DAO, *_DTO_USERS[1:]),
    Role.SERVICE: (Role.SERVICE_IMPL, Role.CONTROLLER),
}


def check_style(options: Options) -> None:
    _check_path("route", options.route, NAMES)
    for operation in STYLED_OPERATIONS:
        _check_endpoint(operation, getattr(options.endpoints, operation))
    for name, result in structs.asdict(options.results).items():
        _check_result(f"results.{name}", result, _PAGE if name == "page" else ("value",))
    _check_paging(options.paging)
    _check_java("not_found", options.not_found, _EXPRESSION, ("key", "entity"))
    for key in ("current_user", "current_user_id", "current_tenant"):
        _check_java(key, getattr(options, key), _EXPRESSION)
    hashing = options.hash_password
    _check_java("hash_password", hashing, _EXPRESSION, ("value",))
    _require("hash_password", hashing, not hashing or "{value}" in hashing, "Pass it {value}.")
    _check_java("may_grant", options.may_grant, _EXPRESSION, ("resource",))
    for role, base in structs.asdict(options.extends).items():
        _check_java(f"extends.{role}", base, _TYPE, TYPES)
    for role, annotations in structs.asdict(options.annotations).items():
        for annotation in annotations:
            _check_java(f"annotations.{role}", annotation, _ANNOTATION, TYPES)
    for name in options.superclasses:
        _require("superclasses", name, "." in name and is_qualified_name(name), "Qualify it.")
    is_location = re.fullmatch(f"(?:{XML_LOCATION})?", options.xml_location)
    _require("xml_location", options.xml_location, is_location, "Write `mapper/**/*.xml`.")
    feature, header = options.feature, options.header.strip()
    _require("feature", feature, not feature or is_identifier(feature), "Give one word.")
    is_comment = re.fullmatch(r"(?://.*\s*|(?s:/\*(?:(?!\*/).)*\*/)\s*)*", header)
    _require("header", header, is_comment, "Write it as a Java comment.")
    _require(
        "indent",
        options.indent,
        re.fullmatch(r"\t| {1,8}", options.indent),
        "Give spaces or a tab.",
    )
    dates = options.date_type in ("", *_DATE_TYPES)
    _require("date_type", options.date_type, dates, likely_fix(options.date_type, _DATE_TYPES))
    _check_visibility(options)
    results = (
        *structs.astuple(options.results),
        *(e.result for e in structs.astuple(options.endpoints)),
    )
    for call in (each.expression for each in results if re.match(r"\w+\(", each.expression)):
        if not options.extends.controller:
            fix = "Set extends.controller, or name the method's class."
            raise bad_recipe("options.results", f"calls {call}, which no controller inherits", fix)


def _check_visibility(options: Options) -> None:
    packages = {each.role: getattr(options.packages, each.package) for each in TABLE_CLASSES}
    if not options.service_interface:
        packages[Role.SERVICE_IMPL] = packages[Role.SERVICE]
    for role, users in _USERS.items():
        strangers = [user for user in users if packages[user] != packages[role]]
        if getattr(options.visibility, role) == "package" and strangers:
            problem = f"hides it from the {strangers[0]}, which is in another package"
            raise bad_recipe(f"options.visibility.{role}", problem, "Make it public, or move one.")


def _require(key: str, value: object, holds: object, fix: str) -> None:
    if not holds:
        raise bad_recipe(f"options.{key}", f'cannot be "{value}"', fix)


def _check_placeholders(key: str, pattern: str, known: Iterable[str]) -> None:
    for name, case in placeholders_in(pattern):
        if name not in known or (case and (case not in CASES or name not in NAMES)):
            fix = likely_fix(case, CASES) if name in known else likely_fix(name, known)
            shown = f"{{{name}:{case}}}" if case else f"{{{name}}}"
            raise bad_recipe(f"options.{key}", f"has the unknown placeholder {shown}", fix)


def _check_path(key: str, pattern: str, known: Iterable[str]) -> None:
    _check_placeholders(key, pattern, known)
    check_route(f"options.{key}", PLACEHOLDER.sub("x", pattern))


def _check_java(key: str, source: str, around: str, known: Iterable[str] = ()) -> None:
    if not source:
        return
    _check_placeholders(key, source, (*NAMES, *known))
    root = parse_java(around.format(PLACEHOLDER.sub("X", source)).encode()).root_node
    whole = not root.has_error and root.named_child_count == 1
    marked = around is not _ANNOTATION or source.startswith("@")
    _require(key, source, whole and marked, "Write it as Java, with qualified names.")


def _check_result(key: str, result: Result, values: tuple[str, ...]) -> None:
    complete = bool(result.expression) == (result.type not in ("", "void"))
    if not complete or (result.setters and not result.expression):
        raise bad_recipe(f"options.{key}", "needs both type and expression", "Set the other.")
    _check_java(f"{key}.type", result.type, _TYPE, ("type",))
    for source in (result.expression, *result.setters):
        _check_java(f"{key}.expression", source, _EXPRESSION, ("type", *values))


def _check_endpoint(operation: Operation, style: EndpointStyle) -> None:
    key = f"endpoints.{operation}"
    has_key = operation not in (Operation.LIST, Operation.CREATE)
    _check_path(f"{key}.path", style.path or "", (*NAMES, *["key"] * has_key))
    _check_placeholders(f"{key}.name", style.name, NAMES)
    named = is_identifier(PLACEHOLDER.sub("x", style.name or "x"))
    _require(f"{key}.name", style.name, named, "Give a Java name.")
    _check_placeholders(f"{key}.key_name", style.key_name, NAMES)
    plain = re.fullmatch(r"[\w.-]*", PLACEHOLDER.sub("x", style.key_name), re.ASCII)
    _require(f"{key}.key_name", style.key_name, plain, "Give a parameter's name.")
    for annotation in style.annotations:
        _check_java(f"{key}.annotations", annotation, _ANNOTATION, (*TYPES, "resource"))
    _check_result(f"{key}.result", style.result, _PAGE if operation == "list" else ("value",))


def _check_paging(paging: Paging) -> None:
    _require("paging.type", paging.type, is_qualified_name(paging.type or "A"), "Qualify it.")
    form = r"\w+\(\)(?:\.\w+\(\))*" if paging.type else r"[\w.-]+"
    fix = "Give a call, such as getPageNo()." if paging.type else "Give a parameter's name."
    for name in ("page", "size", "sort", "direction"):
        value = getattr(paging, name)
        optional = name in ("sort", "direction") or paging.type in ("", PAGEABLE)
        _require(f"paging.{name}", value, re.fullmatch(form, value) if value else optional, fix)
    _require("paging.first", paging.first, paging.first in (0, 1), "Give 0 or 1.")
    _require("paging.default_size", paging.default_size, paging.default_size > 0, "Give 1 or more.")
