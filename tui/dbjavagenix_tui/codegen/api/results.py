"""How a controller turns what the service gives into what the project's controllers return."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from dbjavagenix_tui.codegen.recipe.style import Result, Results
from dbjavagenix_tui.java.syntax import capitalized

Fill = Callable[[str, Mapping[str, str]], str]
"""Fills a setting's Java, given what its placeholders for code stand for."""

_PAGE = {
    "rows": "content",
    "total": "totalElements",
    "page": "page",
    "size": "size",
    "pages": "totalPages",
}


class Answer(NamedTuple):
    type: str
    expression: str
    """Empty for `void`."""
    statements: tuple[str, ...] = ()


def wrapped(answer: Answer, result: Result, fill: Fill) -> Answer:
    """An answer of `void` has its call among its statements."""
    if not result.type:
        return answer
    type, value, statements = answer
    uses = "".join((result.expression, *result.setters)).count("{value}")
    if value and uses > 1 and not value.isidentifier():
        statements, value = (*statements, f"{type} value = {value};"), "value"
    elif value and not uses:
        statements += (f"{value};",)
    code = {"type": "Void" if type == "void" else type, "value": value or "null"}
    return _made(result, code, statements, "result", fill)


def page_of(
    ours: Answer, row: str, result: Result, results: Results, records: bool, fill: Fill
) -> Answer:
    """`ours` is the service's page, and `row` the type of its rows."""
    if not result.type:
        return wrapped(ours, results.row, fill)
    getters = {key: name if records else f"get{capitalized(name)}" for key, name in _PAGE.items()}
    code = {"type": row, **{key: f"found.{getter}()" for key, getter in getters.items()}}
    page = _made(result, code, (f"{ours.type} found = {ours.expression};",), "rows", fill)
    return wrapped(page, results.row, fill) if result.wrapped else page


def _made(
    result: Result, code: Mapping[str, str], before: tuple[str, ...], variable: str, fill: Fill
) -> Answer:
    type, expression = fill(result.type, code), fill(result.expression, code)
    if not result.setters:
        return Answer(type, expression, before)
    setters = (f"{variable}.{fill(each, code)};" for each in result.setters)
    return Answer(type, variable, (*before, f"{type} {variable} = {expression};", *setters))
