"""The project's REST controllers, with their handlers sorted into operations."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from dbjavagenix_tui.codegen.artifacts import Role
from dbjavagenix_tui.codegen.detect.style.model import Feature
from dbjavagenix_tui.codegen.detect.style.own_words import OwnWords, commonest
from dbjavagenix_tui.codegen.java.naming import plural, words_of
from dbjavagenix_tui.codegen.recipe.style import Operation, Place
from dbjavagenix_tui.java.elements import METHOD, Element, JavaFiles
from dbjavagenix_tui.java.expressions import string_of
from dbjavagenix_tui.java.scopes import class_of, lineage

_VERBS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_SCALAR = re.compile(r"[Ll]ong|int|Integer|[Ss]hort|String|UUID|Serializable|BigInteger|[A-Z]{1,2}")
_SEVERAL = re.compile(r"(List|Set|Collection)<.*|.*\[\]")
_KEY_NAME = re.compile(r"(id|uuid|key)s?|.*[a-z](Id|ID)(s|List)?|idList")
_PAGE_FIELD = re.compile(r"\b(int|Integer|[Ll]ong) (pageSize|perPage|limit)\b")
_LISTS = {"list", "page", "query", "search", "paged", "pages", "paging"}
_DELETES = {"delete", "remove", "del"}
_UPDATES = {"update", "edit", "modify"}
_READS = {"get", "find", "select", "query", "by"}
# The words that may be in an operation's path, beside the feature's own.
_PATH_WORDS = {
    Operation.LIST: _LISTS | _READS | {"all", "index", "data", "vo"},
    Operation.GET: _READS | {"id", "info", "detail", "details", "view", "one", "show"},
    Operation.CREATE: {"create", "add", "save", "insert", "new"},
    Operation.UPDATE: _UPDATES | {"by", "id", "save"},
    Operation.DELETE: _DELETES | {"by", "id", "ids", "batch", "bulk", "list", "many", "multiple"},
}


@dataclass(frozen=True)
class Key:
    place: Place
    name: str
    several: bool


@dataclass(frozen=True)
class Handler:
    method: Element
    owner: Element
    own: OwnWords
    verb: str
    path: str
    """What follows its controller's route."""
    key: Key | None = None
    operation: Operation | None = None

    @property
    def parameters(self) -> list[Element]:
        return self.method.children_of("parameters")

    @property
    def has_body(self) -> bool:
        return any(each.has_annotation("RequestBody") for each in self.parameters)

    @property
    def is_paged(self) -> bool:
        signature = self.method.text_of("type") + self.method.text_of("parameters")
        calls = " ".join(each.name for each in self.method.find("method_invocation"))
        if re.search(r"pag(e|ing|inat)", f"{signature} {calls} {self.path}".lower()):
            return True
        classes = filter(None, (class_of(each.text_of("type"), each) for each in self.parameters))
        return any(_PAGE_FIELD.search(each.text) for own in classes for each in lineage(own))


@dataclass(frozen=True)
class Controller:
    owner: Element
    own: OwnWords
    route: str
    handlers: list[Handler]
    operations: dict[Operation, Handler]
    """The handler that fits each operation best."""


def examples_of(controllers: Sequence[Controller], *operations: Operation) -> list[Handler]:
    return [c.operations[each] for c in controllers for each in operations if each in c.operations]


def names_only_its_operation(path: str, operation: Operation) -> bool:
    """Whether each word of a path pattern, but for its placeholders, fits any table."""
    words = re.findall(r"[A-Z]?[a-z]+", re.sub(r"\{.*?\}", "/", path))
    plain = _PATH_WORDS.get(operation, _PATH_WORDS[Operation.DELETE])
    return all(each.lower() in plain for each in words)


def evidence(count: int, total: int, what: str, example: Element) -> str:
    return f"{count} of {total} {what}, such as {example.file.path.rpartition('/')[2]}"


def rest_controllers(files: JavaFiles, features: Sequence[Feature]) -> list[Controller]:
    """In the features' order. Those with few of the operations count only if no others exist."""
    words = Counter(each.word for each in features)
    found = []
    for feature in features:
        source = feature.classes.get(Role.CONTROLLER)
        owner = files.class_named(source.qualified_name) if source else None
        is_alone = words[feature.word] == 1 and len(features) > 1
        own = OwnWords(feature.name, feature.table, feature.word if is_alone else "")
        if owner and (controller := _controller(owner, own)):
            found.append(controller)
    for least in (3, 1):
        if any(len(each.operations) >= least for each in found):
            return [c for c in found if len(c.operations) >= (1 if c is found[0] else least)]
    return found


def _controller(owner: Element, own: OwnWords) -> Controller | None:
    is_rest = owner.has_annotation("RestController", "ResponseBody")
    handlers = list(_handlers(owner, own))
    if not is_rest:
        answering = [each for each in handlers if _answers_with_data(each.method)]
        if len(answering) * 2 <= len(handlers):
            return None
        handlers = answering
    mappings = (each.annotation("RequestMapping") for each in lineage(owner))
    route = _path(next(filter(None, mappings), {}))
    start = "" if own.are_in(route) else _shared_start(handlers, own)
    handlers = [
        _sorted(replace(each, path=each.path.removeprefix(start)))
        if f"{each.path}/".startswith(f"{start}/")
        else each
        for each in handlers
    ]
    operations: dict[Operation, Handler] = {}
    for handler in sorted(handlers, key=_rank):
        if handler.operation:
            operations.setdefault(handler.operation, handler)
    return Controller(owner, own, route + start, handlers, operations)


def _answers_with_data(method: Element) -> bool:
    return method.has_annotation("ResponseBody") or method.type_name == "ResponseEntity"


def _rank(handler: Handler) -> tuple[bool, bool, int]:
    unpaged = handler.operation is Operation.LIST and not handler.is_paged
    return unpaged, handler.verb == "PATCH", len(words_of(handler.path))


def _handlers(owner: Element, own: OwnWords) -> Iterator[Handler]:
    inherited = [member for each in lineage(owner)[1:] for member in each.members]
    for method in (each for each in owner.members if each.kind == METHOD):
        declarations = (method, *(each for each in inherited if each.name == method.name))
        if mapping := next(filter(None, map(_mapping, declarations)), None):
            yield Handler(method, owner, own, *mapping)
        elif method.has_annotation("Override"):
            # Its mapping may be in an interface that the build generates.
            yield Handler(method, owner, own, "", "/?")


def _mapping(method: Element) -> tuple[str, str] | None:
    for verb in _VERBS:
        if (arguments := method.annotation(f"{verb.capitalize()}Mapping")) is not None:
            return verb, _path(arguments)
    if (arguments := method.annotation("RequestMapping")) is None:
        return None
    written = arguments["method"].text if "method" in arguments else ""
    return next((verb for verb in _VERBS if verb in written), ""), _path(arguments)


def _path(arguments: dict[str, Element]) -> str:
    value = arguments.get("value") or arguments.get("path")
    if value is None:
        return ""
    choices = value.children if value.kind == "element_value_array_initializer" else [value]
    paths = ["?" if (text := string_of(each)) is None else text for each in choices] or [""]
    path = next((each for each in paths if "{" in each), paths[0])
    return "".join(f"/{part}" for part in path.split("/") if part)


def _shared_start(handlers: Sequence[Handler], own: OwnWords) -> str:
    """The part of the route that is written on each method: `/orders` under `/api`."""
    starts = []
    for handler in handlers:
        parts = handler.path.split("/")
        named = (i for i, part in enumerate(parts) if "{" not in part and own.are_in(part))
        if (last := next(named, None)) is not None:
            starts.append("/".join(parts[: last + 1]))
    start, count = commonest(starts or [""])
    return start if count * 2 > len(handlers) else ""


def request_name(parameter: Element) -> str:
    """A parameter's name in the request."""
    arguments = parameter.annotation("RequestParam") or parameter.annotation("PathVariable") or {}
    return string_of(arguments.get("value") or arguments.get("name")) or parameter.name


def _key(handler: Handler) -> Key | None:
    for parameter in handler.parameters:
        written, name = parameter.text_of("type"), request_name(parameter)
        several = bool(_SEVERAL.fullmatch(written))
        if parameter.has_annotation("PathVariable"):
            return Key(Place.PATH, name, several or name.lower().endswith("ids"))
        if parameter.has_annotation("RequestBody"):
            if several:
                return Key(Place.BODY, name, True)
        elif (several or _SCALAR.fullmatch(written)) and _KEY_NAME.fullmatch(name):
            return Key(Place.QUERY, name, several or name.endswith("s"))
    return None


def _sorted(handler: Handler) -> Handler:
    handler = replace(handler, key=_key(handler))
    if "?" in handler.path or handler.path.count("{") > 1:
        return handler
    own = {*handler.own.words, *plural(handler.own.words or ("",))}
    words = set(words_of(re.sub(r"\{.*\}", "", handler.path))) - own
    operation = _operation(handler, words)
    if operation is None or not words <= _PATH_WORDS[operation]:
        return handler
    if operation is Operation.DELETE and handler.key and handler.key.several:
        operation = Operation.DELETE_MANY
    return replace(handler, operation=operation)


def _operation(handler: Handler, words: set[str]) -> Operation | None:
    verb, key = handler.verb, handler.key
    if verb == "DELETE" or words & _DELETES:
        return Operation.DELETE if key or handler.has_body else None
    has_request = any(not _SCALAR.fullmatch(each.type_name) for each in handler.parameters)
    if verb in ("PUT", "PATCH") or (verb != "GET" and words & _UPDATES):
        return Operation.UPDATE if has_request and not (key and key.several) else None
    if verb != "GET" and (words & _PATH_WORDS[Operation.CREATE] or (verb and not words)):
        return Operation.CREATE if has_request and "{" not in handler.path else None
    gives_many = handler.is_paged or re.search(r"\b(List|Set|Iterable)<", handler.method.text)
    if key and not key.several and not handler.is_paged and not words & (_LISTS - {"query"}):
        return Operation.GET
    return Operation.LIST if "{" not in handler.path and (gives_many or words & _LISTS) else None
