"""The recipe's settings for a house style. Java in them has qualified names and placeholders."""

from enum import StrEnum, auto
from typing import Literal

from dbjavagenix_tui.codegen.artifacts import ARTIFACTS, TABLE_CLASSES
from dbjavagenix_tui.codegen.recipe.section import Section, keyed


class Operation(StrEnum):
    LIST = auto()
    GET = auto()
    CREATE = auto()
    UPDATE = auto()
    DELETE = auto()
    DELETE_MANY = auto()
    CREATE_MANY = auto()
    PATCH = auto()
    TREE = auto()


STYLED_LIKE = {
    Operation.CREATE_MANY: Operation.CREATE,
    Operation.PATCH: Operation.UPDATE,
    Operation.TREE: Operation.LIST,
}
"""The operations that have no section in `endpoints`, and take another's guards and results."""
STYLED_OPERATIONS = tuple(each for each in Operation if each not in STYLED_LIKE)
USUAL_OPERATIONS = (
    *(Operation.LIST, Operation.GET, Operation.CREATE),
    *(Operation.UPDATE, Operation.PATCH, Operation.DELETE),
)


PAGEABLE = "org.springframework.data.domain.Pageable"
XML_LOCATION = r"(?:[\w*-][\w.*-]*/)*[\w.-]*\*[\w-]*\.xml"
"""The patterns, such as `mapper/**/*.xml`, that a new XML mapper can be made to match."""


class Place(StrEnum):
    """Where a parameter travels in a request."""

    PATH = auto()
    QUERY = auto()
    BODY = auto()


class Result(Section, frozen=True):
    """What a controller's method returns."""

    type: str = ""
    """`org.acme.Reply<{type}>`, in which `{type}` is the type of what it holds."""
    expression: str = ""
    """`org.acme.Reply.ok({value})`. A page has `{rows}`, `{total}` and more."""
    setters: tuple[str, ...] = ()
    """Calls on what the expression made, such as `setRows({rows})`."""
    wrapped: bool = False
    """A page is in turn the `{value}` of `results.row`."""


class Results(Section, frozen=True):
    row: Result = Result()
    page: Result = Result()
    none: Result = Result()
    """For a method that has nothing to tell."""


class EndpointStyle(Section, frozen=True):
    name: str = ""
    """Of the controller's method."""
    verb: Literal["", "GET", "POST", "PUT", "PATCH", "DELETE"] = ""
    path: str | None = None
    """What follows the route. `{key}` stands for the key's segments."""
    key: Place | None = None
    key_name: str = ""
    """The name of a key in the query. Default: the key's own, or `ids` for several."""
    filter: Literal["query", "body"] = "query"
    annotations: tuple[str, ...] = ()
    returns: Literal["", "row", "key", "nothing"] = ""
    result: Result = Result()
    """In place of the one in `results`. With `returns = "nothing"`, a type of `void` is allowed."""


class Endpoints(Section, frozen=True):
    list: EndpointStyle = EndpointStyle()
    get: EndpointStyle = EndpointStyle()
    create: EndpointStyle = EndpointStyle()
    update: EndpointStyle = EndpointStyle()
    delete: EndpointStyle = EndpointStyle()
    delete_many: EndpointStyle = EndpointStyle()


class Paging(Section, frozen=True):
    type: str = ""
    """The project's class for a page's request. Spring Data's Pageable needs no other setting."""
    page: str = ""
    """The name of a parameter or, with `type`, the call that reads it: `getPageNo()`."""
    size: str = ""
    sort: str = ""
    direction: str = ""
    first: int = 0
    """The number of the first page."""
    default_size: int = 20


_ROLES = [each.role.value for each in TABLE_CLASSES]
_ModuleKeys = keyed(str, dict.fromkeys((each.package for each in ARTIFACTS if each.package), ""))
_ExtendsKeys = keyed(str, dict.fromkeys(_ROLES[2:], ""))
_VisibilityKeys = keyed(Literal["public", "package"], dict.fromkeys(_ROLES, "public"))
_AnnotationKeys = keyed(tuple[str, ...], dict.fromkeys(_ROLES, ()))


class Modules(_ModuleKeys):  # type: ignore[misc,valid-type]
    """By the keys of `packages`. Empty for the target module. An XML mapper goes with its DAO."""


class Extends(_ExtendsKeys):  # type: ignore[misc,valid-type]
    """What each class extends, but for the entity, which has `superclass`, and its key."""


class Visibility(_VisibilityKeys):  # type: ignore[misc,valid-type]
    """For each of a table's classes."""


class Annotations(_AnnotationKeys):  # type: ignore[misc,valid-type]
    """For each of a table's classes."""
