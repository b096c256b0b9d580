"""Reads and writes `style.toml`, and gives a table the code of its style."""

import tomllib
from collections.abc import Mapping

import msgspec
from msgspec import structs

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.house.fit import misfit
from dbjavagenix_tui.codegen.house.variables import Field, filled, variables_of
from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.model import Entity
from dbjavagenix_tui.codegen.model.house import HouseCode, Style, StyleFile
from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES, RECIPE_FILE
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.errors import UserError

STYLE_FILE = "style.toml"


def style_text(style: Style) -> str:
    import tomlkit

    return tomlkit.dumps(msgspec.to_builtins(style))


def parse_style(folder: str, text: str) -> Style:
    try:
        style = msgspec.convert(tomllib.loads(text), Style)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise _bad_style(folder, str(error)) from error
    if style.entity not in (each.template for each in style.files):
        raise _bad_style(folder, "`entity` names none of its files")
    return style


def _bad_style(folder: str, cause: str) -> UserError:
    fix = "Correct it, or delete the folder and run `generate --like` again."
    return UserError(f"Cannot use {OWN_TEMPLATES}/{folder}/{STYLE_FILE}", f"{cause}.", fix)


def in_style(
    entity: Entity, options: Options, styles: Mapping[str, Style], has_route: bool
) -> Entity:
    """With the files, the entity class and the endpoints that the templates give it.

    `has_route`: the recipe gives the table a route of its own.
    """
    folder, table, style = options.style, entity.table, styles[options.style]
    mapped = tuple(each.column for each in entity.properties)
    if reason := misfit(style, structs.replace(table, columns=mapped)):
        fix = f"Take it out of its group in {RECIPE_FILE}, or give it another feature with --like."
        raise UserError(f"{table.id} no longer fits {folder}", f"{reason}.", fix)
    route = entity.route if has_route or options.route else None
    try:
        variables = variables_of(entity, route, options.feature, style)
        return _with_code(entity, folder, style, variables)
    except (KeyError, AttributeError) as error:
        raise _bad_style(folder, f"it has an unknown variable: {error}") from error


def _with_code(entity: Entity, folder: str, style: Style, variables: dict[str, object]) -> Entity:
    files = {e.template: structs.replace(e, path=filled(e.path, variables)) for e in style.files}
    constants = (
        structs.replace(
            each, name=filled(each.name, variables), text=filled(each.text, _numbered(variables))
        )
        for each in style.constants
    )
    fields = [variables["key"], *variables["columns"]]  # type: ignore[misc]
    types = (each.qualified_type for each in fields if isinstance(each, Field))
    layers = {*entity.layers, *[Layer.MAPPER] * (Layer.DAO in entity.layers)}
    code = HouseCode(
        folder,
        tuple(each for each in files.values() if each.layer in layers),
        tuple(constants),
        variables,
        tuple(each for each in types if "." in each),
    )
    route = str(variables["route"])
    endpoints = tuple(
        structs.replace(
            usual,
            operation=each.operation,
            verb=each.verb,
            path=filled(each.path, variables).removeprefix(route),
            guards=tuple(filled(guard, variables) for guard in each.guards),
        )
        for usual in entity.endpoints[:1]
        for each in style.endpoints
        if each.operation in variables["operations"]  # type: ignore[operator]
    )
    classes = structs.replace(entity.classes, entity=class_of(files[style.entity]))
    return structs.replace(
        entity, house=code, route=entity.route and route, classes=classes, endpoints=endpoints
    )


def _numbered(variables: Mapping[str, object]) -> dict[str, object]:
    """A constant's number depends on its class as it is then."""
    return {**variables, "number": "{{ number }}"}


def class_of(file: StyleFile) -> JavaType:
    folder, _, name = file.path.removesuffix(".java").rpartition("/")
    return JavaType(name, f"/{folder}".rpartition("/java/")[2].replace("/", "."))
