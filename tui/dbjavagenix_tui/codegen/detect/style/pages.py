"""Learns the class that holds a page of rows, and how to make one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dbjavagenix_tui.codegen.detect.style.handlers import Handler, evidence
from dbjavagenix_tui.codegen.detect.style.model import Learned, NotLearned
from dbjavagenix_tui.codegen.detect.style.own_words import commonest
from dbjavagenix_tui.codegen.detect.style.results import Results
from dbjavagenix_tui.codegen.detect.style.snippets import (
    declared_type,
    or_none,
    overloads,
)
from dbjavagenix_tui.codegen.detect.style.wrappers import PLAIN, short, success_of
from dbjavagenix_tui.codegen.libraries import PLUS, SPRING_DATA
from dbjavagenix_tui.java.elements import CALL, METHOD, NEW, Element
from dbjavagenix_tui.java.expressions import origin
from dbjavagenix_tui.java.scopes import class_of, lineage, name_of, qualified
from dbjavagenix_tui.java.syntax import simple_name

_DATA = f"{SPRING_DATA}domain"
_DATA_PAGE = (
    f"new {_DATA}.PageImpl<>({{rows}}, {_DATA}.PageRequest.of({{page}}, {{size}}), {{total}})"
)
_PLUS_PAGE = f"{PLUS}extension.plugins.pagination.Page"
_PLUS_MAKER = (f"new {_PLUS_PAGE}<>({{page}} + 1, {{size}}, {{total}})", ("setRecords({rows})",))
_LIBRARIES: dict[str, tuple[str, tuple[str, ...]]] = {
    f"{_DATA}.Page": (_DATA_PAGE, ()),
    f"{_DATA}.Slice": (_DATA_PAGE, ()),
    "org.springframework.data.web.PagedModel": (
        f"new org.springframework.data.web.PagedModel<>({_DATA_PAGE})",
        (),
    ),
    _PLUS_PAGE: _PLUS_MAKER,
    f"{PLUS}core.metadata.IPage": _PLUS_MAKER,
    "com.github.pagehelper.PageInfo": (
        "new com.github.pagehelper.PageInfo<>({rows})",
        (
            *("setTotal({total})", "setPageNum({page} + 1)", "setPageSize({size})"),
            *("setPages((int) {pages})", "setIsFirstPage({page} == 0)"),
            *("setIsLastPage({page} + 1 >= {pages})", "setHasPreviousPage({page} > 0)"),
            "setHasNextPage({page} + 1 < {pages})",
        ),
    ),
}
# By the name of a field, a parameter or a getter, in small letters.
_PARTS = {
    "{rows}": r"content|records|list|rows|items|results?|data",
    "{pages}": r"totalpages?|pages|pagecount",
    "{total}": r"total(count|elements|rows?|items|records?|size|num)?|count|(row|record)count",
    "{size}": r"(page)?size|limit|perpage",
    "{page}": r"page(no|num|number|index)?|cur(r|rent)?(page)?|number",
    "{page} == 0": r"(is)?first(page)?",
    "{page} + 1 >= {pages}": r"(is)?last(page)?",
    "{page} + 1 < {pages}": r"has(next|more)(page)?",
    "{page} > 0": r"hasprev(ious)?(page)?",
}
_COLLECTIONS = ("List", "Collection", "Iterable")


class _Page(NamedTuple):
    type: str
    expression: str = ""
    setters: tuple[str, ...] = ()
    wrapped: bool = False


def learn_page(
    lists: Sequence[Handler], results: Results, first: int
) -> Iterator[Learned | NotLearned]:
    """`first` is the number that the project gives its first page."""
    paged = [each for each in lists if each.is_paged]
    pages = [(each, page) for each in paged if (page := _page(each, results, first))]
    if not pages:
        if paged:
            yield NotLearned("results.page", f"What {paged[0].owner.name} pages in is not known.")
        if results.row.type and lists:
            seen = evidence(len(lists), len(lists), "list endpoints", lists[0].owner)
            text = f"A page is in {short(results.row.type)}"
            yield Learned("style:results.page", text, seen, {"results.page.wrapped": True})
        return
    usual, count = commonest(page.type for _, page in pages)
    using = [(each, page) for each, page in pages if page.type == usual]
    seen = evidence(count, len(paged), "paged lists", using[0][0].owner)
    made = [page for _, page in using if page.expression]
    if not made:
        yield NotLearned("results.page", f"No way was found to make a {short(usual)}: {seen}.")
        return
    page = commonest(made)[0]
    settings = page._replace(wrapped=page.wrapped and bool(results.row.type))._asdict()
    options = {
        f"results.page.{key}": list(value) if key == "setters" else value
        for key, value in settings.items()
        if value
    }
    yield Learned("style:results.page", f"A page is {short(usual)}", seen, options)


def _page(handler: Handler, results: Results, first: int) -> _Page | None:
    answer = results.wrappers.answer(handler)
    written = answer.held
    if written is None:
        return None
    if PLAIN.fullmatch(simple_name(written.text)):
        return _with_headers(handler, answer.type, first) if "List" in written.text else None
    name = or_none(written.children[0] if written.kind == "generic_type" else written)
    if name is None or handler.own.are_in(simple_name(name)):
        return None
    owner = class_of(written.text, written)
    is_generic = owner.child("type_parameters") if owner else written.type_arguments
    page = _Page(f"{name}<{{type}}>" if is_generic or name in _LIBRARIES else name)
    if name in _LIBRARIES:
        expression, setters = _LIBRARIES[name]
    else:
        made = [each for each in _makers(answer.value, handler) if _makes(each, name)]
        ways = [
            *(_by_setters(each, first) for each in made),
            *(_from_source(owner, first) if owner else ()),
            *((_as_called(each, first), ()) for each in made),
        ]
        expression, setters = next((way for way in ways if _is_whole(*way)), ("", ()))
    return _Page(page.type, expression, setters, bool(answer.type))


def _is_whole(expression: str, setters: Sequence[str]) -> bool:
    text = "".join((expression, *setters))
    return bool(expression) and "{rows}" in text and "{total}" in text


def _with_headers(handler: Handler, wrapper: str, first: int) -> _Page | None:
    """The rows are the body, and the total is in a header."""
    made = success_of(handler.method)
    expression = _as_called(made, first) if made and wrapper else ""
    if not _is_whole(expression, ()):
        return None
    return _Page(wrapper.replace("{type}", "java.util.List<{type}>"), expression)


def _makers(value: Element | None, handler: Handler) -> Iterator[Element]:
    """The calls and `new`s in a handler and in the method that gives it its page."""
    yield from handler.method.find(CALL, NEW)
    if value and (value := origin(value)).kind == CALL:
        for method in overloads(value):
            yield from method.find(CALL, NEW)


def _makes(call: Element, name: str) -> bool:
    written = call.text_of("type") if call.kind == NEW else call.text_of("object")
    return simple_name(written) == simple_name(name)


def _part(name: str, written: str, first: int) -> str | None:
    """What to pass for a parameter or a field of a page's class."""
    kind = simple_name(written)
    if kind in _COLLECTIONS:
        return "{rows}"
    part = next((part for part, names in _PARTS.items() if re.fullmatch(names, name.lower())), None)
    if part is None or (part == "{rows}" and kind not in ("", "Object")):
        return None
    if " " in part:
        return part if kind.lower() in ("", "boolean") else None
    if part != "{rows}" and kind not in ("", "int", "Integer", "long", "Long"):
        return None
    if part in ("{total}", "{pages}") and kind in ("int", "Integer"):
        return f"(int) {part}"
    cast = "(long) " if kind == "Long" and part != "{total}" else ""
    return cast + (f"{part} + {first}" if part == "{page}" and first else part)


def _argument(parameter: Element, first: int) -> str | None:
    written = parameter.text_of("type")
    return _library_page(written, parameter) or _part(parameter.name, written, first)


def _library_page(written: str, place: Element) -> str | None:
    expression, setters = _LIBRARIES.get(qualified(written, place), ("", ()))
    if setters == _PLUS_MAKER[1]:
        return f"{expression.replace('<>', '<{type}>')}.{setters[0]}"
    return expression if expression and not setters else None


def _fields(owner: Element) -> dict[str, str]:
    """Names and types of those that an instance has and that a constructor may set."""
    if owner.kind == "record_declaration":
        return {each.name: each.text_of("type") for each in owner.children_of("parameters")}
    fields = owner.instance_fields
    return {part.name: each.text_of("type") for each in fields for part in each.declarators}


def _from_source(owner: Element, first: int) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Factories and constructors, the fullest first, and then setters."""
    name = name_of(owner)
    new = f"new {name}{'<>' if owner.child('type_parameters') else ''}"
    constructors = owner.constructors
    factories = [
        each
        for each in owner.members
        if each.kind == METHOD and "static" in each.modifiers and each.type_name == owner.name
    ]
    calls = [
        (
            f"{name}.{each.name}" if each.kind == METHOD else new,
            [_argument(parameter, first) for parameter in each.children_of("parameters")],
        )
        for each in (*factories, *constructors)
        if "public" in each.modifiers
    ]
    if owner.kind == "record_declaration" or owner.has_annotation("AllArgsConstructor", "Value"):
        calls.append((new, [_part(*each, first) for each in _fields(owner).items()]))
    texts = [
        f"{head}({', '.join(filter(None, arguments))})"
        for head, arguments in calls
        if all(arguments)
    ]
    # A library's page is the last resort: the table's flavor may not bring that library.
    for text in sorted(
        texts, key=lambda each: (PLUS in each, -len(set(re.findall(r"{\w+}", each))), len(each))
    ):
        yield text, ()
    is_implicit = not constructors and not owner.has_annotation(
        "AllArgsConstructor", "Builder", "Value"
    )
    if is_implicit or (new, []) in calls or owner.has_annotation("NoArgsConstructor"):
        parts = ((field, _part(field, kind, first)) for field, kind in _settable(owner).items())
        yield f"{new}()", tuple(f"{_setter(field)}({part})" for field, part in parts if part)
    if owner.has_annotation("Builder") and owner.child("type_parameters"):
        parts = ((field, _part(field, kind, first)) for field, kind in _fields(owner).items())
        steps = "".join(f".{field}({part})" for field, part in parts if part)
        yield f"{name}.<{{type}}>builder(){steps}.build()", ()


def _setter(field: str) -> str:
    return f"set{field[0].upper()}{field[1:]}"


def _settable(owner: Element) -> dict[str, str]:
    return {
        field: kind
        for each in lineage(owner)
        for field, kind in _fields(each).items()
        if (each.has_annotation("Data", "Setter") and not re.match(r"is[A-Z]", field))
        or any(member.name == _setter(field) for member in each.members)
    }


def _by_setters(made: Element, first: int) -> tuple[str, tuple[str, ...]]:
    """As the project fills a new page, with its constant values such as a code and a message."""
    declarator = made.parent
    if made.kind != NEW or made.arguments or declarator is None or not declarator.name:
        return "", ()
    owner = class_of(made.text_of("type"), made)
    types = {_setter(name): kind for name, kind in (_settable(owner) if owner else {}).items()}
    method = next((each for each in made.ancestors() if each.kind == METHOD), made)
    setters = {}
    for call in method.find(CALL):
        if call.text_of("object") == declarator.name and len(call.arguments) == 1:
            part = _part(call.name.removeprefix("set"), types.get(call.name, ""), first)
            if part := part or or_none(call.arguments[0]):
                setters[call.name] = f"{call.name}({part})"
    diamond = "<>" if "<" in made.text_of("type") else ""
    return f"new {qualified(made.text_of('type'), made)}{diamond}()", tuple(setters.values())


def _as_called(made: Element, first: int) -> str:
    """One of the project's own calls, with our values in place of the example's."""

    def hole(part: Element) -> str | None:
        if part.kind == "type_arguments":
            return "<>" if made.kind == NEW else "<{type}>"
        if part.kind not in ("identifier", CALL) or part == made:
            return None
        if part.kind == CALL:
            is_getter = not part.arguments and part.name.startswith("get")
            if is_getter:
                return _part(part.name[3:], "", first)
            gives = declared_type(part)
            return _part(part.name, gives.text, first) if gives else None
        written = declared_type(part)
        if written is None:
            return None
        return _library_page(written.text, written) or _part(part.text, written.text, first)

    return or_none(made, hole) or ""
