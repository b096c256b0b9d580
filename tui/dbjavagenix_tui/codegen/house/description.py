"""What `style.toml` says of a feature, beside its templates."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TypedDict

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.house.abstract.classes import Classes
from dbjavagenix_tui.codegen.house.abstract.names import Names
from dbjavagenix_tui.codegen.house.abstract.strings import Strings
from dbjavagenix_tui.codegen.house.constants import NUMBER
from dbjavagenix_tui.codegen.house.jinja_text import as_pattern, value
from dbjavagenix_tui.codegen.house.pick.handlers import Handler
from dbjavagenix_tui.codegen.house.slice import guards
from dbjavagenix_tui.codegen.house.slice.code import CALLS, STRING, Code, owner_of
from dbjavagenix_tui.codegen.house.slice.columns import Columns
from dbjavagenix_tui.codegen.house.slice.files import OwnFiles
from dbjavagenix_tui.codegen.house.slice.neighbours import Neighbours
from dbjavagenix_tui.codegen.java.naming import words_of
from dbjavagenix_tui.codegen.model.house import StyleConstant, StyleEndpoint, StyleFile
from dbjavagenix_tui.codegen.recipe.style import Operation
from dbjavagenix_tui.java.elements import Element
from dbjavagenix_tui.java.scopes import lineage
from dbjavagenix_tui.schema.model import Table

_LAYERS = {
    Layer.DAO: r"(?:Mapper(?:Ex)?|Dao|DAO|Repo(?:sitory)?(?:Impl)?|Example)$",
    Layer.SERVICE: r"Service|UseCase|Manager|Factory|Facade|Handler",
}
_BOXES = {"long": "java.lang.Long", "int": "java.lang.Integer", "": "java.lang.Long"}
_TIMES = re.compile(r"private (LocalDateTime|Date|Timestamp|Instant) ")


class Key(TypedDict):
    key_type: str
    key_column: str
    numbered_key: bool


def handlers_in(code: Code, handlers: Sequence[Handler]) -> dict[Element, Handler]:
    """By their methods in what is left of the code. Overloads keep their order."""
    found: dict[Element, Handler] = {}
    for each in handlers:
        methods = (
            m for m in code.methods.get(each.method.name, ()) if owner_of(m) == code.controller
        )
        found[next((m for m in methods if m not in found and m.annotations), each.method)] = each
    return found


def operation_of(handler: Handler) -> Operation:
    """One that is no part of CRUD comes and goes with the list, or with the update."""
    reads = handler.verb == "GET" or "export" in handler.action
    return handler.operation or (Operation.LIST if reads else Operation.UPDATE)


def guards_of(
    code: Code, handlers: Mapping[Element, Handler], classes: Classes
) -> dict[Handler, list[str]]:
    """The checks that each handler runs, its class's and its service's too."""
    marks = (each for owner in lineage(code.controller) for each in owner.annotations)
    on_class = list(filter(guards.is_check, marks))
    found = {}
    for method, handler in handlers.items():
        reached = [method]
        for each in reached:
            reached += {
                t: 0 for c in each.find(*CALLS) for t in code.targets(c) if t not in reached
            }
        checks = (*on_class, *(check for each in reached for check in guards.checks_in(each)))
        texts = (classes.text(e) if e.file.path in code.texts else e.text for e in checks)
        found[handler] = list(
            dict.fromkeys(" ".join(as_pattern(re.sub("\x03.*?\x04", "", e)).split()) for e in texts)
        )
    return found


def endpoints_of(
    guarded: Mapping[Handler, Sequence[str]], strings: Strings
) -> tuple[StyleEndpoint, ...]:
    return tuple(
        StyleEndpoint(
            operation_of(each),
            each.verb,
            as_pattern(strings.path(each.path)),
            each.path,
            tuple(found),
        )
        for each, found in guarded.items()
    )


def files_of(code: Code, names: Names, templates: Mapping[str, str]) -> dict[str, StyleFile]:
    own = code.own
    types = {each.path: each for each in own.classes}
    files: dict[str, StyleFile] = {}
    for path in templates:
        folder, _, name = path.rpartition("/")
        stem, _, extension = name.rpartition(".")
        if source := types.get(path):
            start = folder.removesuffix(source.package.replace(".", "/"))
            parts = (names.package(source.package), start)
            folder = start + re.sub(
                "\x01[^\x02]*\x02|\\.", lambda m: m[0] if m[0] != "." else "/", parts[0]
            )
        else:
            start, mark, rest = folder.partition("/src/") if "/src/" in folder else ("", "", folder)
            folder = (
                start
                + mark
                + re.sub(
                    "\x01[^\x02]*\x02|\\.",
                    lambda m: m[0] if m[0] != "." else "/",
                    names.package(rest.replace("/", ".")),
                )
            )
        layers = (layer for layer, pattern in _LAYERS.items() if re.search(pattern, stem))
        is_converter = source is not None and "MapStruct" in source.annotations
        layer = (
            Layer.MAPPER
            if source is None
            else Layer.DTO
            if is_converter
            else next(layers, Layer.DTO)
        )
        layer = {own.entity.path: Layer.ENTITY, own.feature.controller.path: Layer.CONTROLLER}.get(
            path, layer
        )
        taken = {each.template for each in files.values()}
        template = (
            f"{name}.j2" if f"{name}.j2" not in taken else f"{stem}{len(files)}.{extension}.j2"
        )
        pattern = as_pattern(f"{folder}/{names.identifier(stem)}.{extension}")
        files[path] = StyleFile(
            template,
            pattern,
            layer,
            path,
            bool(source and source.bean and source.bean.lower() == stem.lower()),
        )
    return files


def key_of(columns: Columns, table: Table | None, text_of: Callable[[str], str]) -> Key:
    key, own = columns.key, columns.code.own
    assert key is not None
    texts = [each.text for each in lineage(columns.code.entity)]
    texts += (text_of(path) for path in (*own.mappers, *columns.code.texts))
    is_numbered = re.search(r"Type\.IDENTITY|IdType\.AUTO|useGeneratedKeys", "".join(texts))
    old = next((each for each in table.columns if each.name == key.name), None) if table else None
    is_fixed = key.inherited or key.name == "id"
    return Key(
        key_type=_BOXES.get(key.type, key.type),
        key_column=key.name.lower() if is_fixed else "",
        numbered_key=bool(is_numbered or (old and old.generated and own.entity.table is None)),
    )


def prefixes_of(own: OwnFiles) -> tuple[str, ...]:
    """The starts of tables' names that its shortest name, or any entity's, lacks."""
    words = words_of(own.table)
    name = own.stem[bool(own.prefix) :]
    found = {words[0]} if len(words) > len(name) and "_" in own.table else set()
    if found and name[0] in words[2:]:
        found.add("_".join(words[: words.index(name[0], 2)]))
    for each in own.feature.sources.project.types if found else ():
        first, _, rest = (each.table or "").lower().partition("_")
        found |= {first} if rest and first not in words_of(each.name) else set()
    return tuple(sorted(f"{each}_" for each in found))


def date_type_of(columns: Columns, neighbours: Neighbours) -> str:
    sources = columns.code.own.feature.sources
    texts = [each.text for each in lineage(columns.code.entity)]
    others = (sources.text(each.entity.path) for each in neighbours.files)
    seen = Counter(_TIMES.findall("".join(texts)) or _TIMES.findall("".join(others)))
    return next((name for name, _ in seen.most_common(1)), "")


def names_taken(code: Code) -> tuple[str, ...]:
    variables = (
        e.name
        for e in code.find("variable_declarator", "formal_parameter")
        if e.enclosing("method_declaration")
        and owner_of(e) != code.entity
        and "addCriterion" not in owner_of(e).text
    )
    types = (each.text for each in code.find("type_identifier"))
    marks = (each.name for each in code.find("annotation", "marker_annotation"))
    return tuple(
        sorted({name for name in (*variables, *types, *marks) if not code.own.names_it(name)})
    )


def constants_of(classes: Classes, names: Names, strings: Strings) -> tuple[StyleConstant, ...]:
    found = []
    for declared, name in classes.constants.items():
        whole = declared.declaration
        changes = {declared.child("name") or declared: strings.constant_name(name)}
        changes |= {
            e: f'"{strings.path(e.text[1:-1])}"' if e.text.startswith('"/') else names.words(e.text)
            for e in whole.find(STRING)
        }
        changes |= {
            e: value("number") + "L" * e.text.endswith("L")
            for e in list(whole.find(NUMBER))[:1]
            if not _is_status(e, declared)
        }
        data, start = whole.text.encode(), whole.node.start_byte
        for each in sorted(changes, key=lambda each: -each.node.start_byte):
            data = (
                data[: each.node.start_byte - start]
                + changes[each].encode()
                + data[each.node.end_byte - start :]
            )
        template = as_pattern(strings.constant_name(name))
        found.append(StyleConstant(declared.file.path, name, template, as_pattern(data.decode())))
    return tuple(found)


def _is_status(number: Element, declared: Element) -> bool:
    """One that other constants have too, such as 404, identifies nothing."""
    return sum(each.text == number.text for each in owner_of(declared).find(NUMBER)) > 1
