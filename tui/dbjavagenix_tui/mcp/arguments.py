"""A tool's arguments. One Struct gives both its listed schema and the check of each call."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, inspect

from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import likely_fix

_FLAVORS = {
    **{flavor.value: flavor for flavor in Flavor},
    "Default": Flavor.MYBATIS,
    "MybatisPlus": Flavor.MYBATIS_PLUS,
    "MybatisPlus-Mixed": Flavor.MYBATIS_PLUS_MIXED,
    "sb35-java21": Flavor.JPA,
}
_JSON_TYPES: dict[type[inspect.Type], str] = {
    inspect.StrType: "string",
    inspect.IntType: "integer",
    inspect.BoolType: "boolean",
    inspect.ListType: "array",
    inspect.StructType: "object",
    inspect.DictType: "object",
}

# No enum: a client that checks its calls would refuse DBJavaGenix's names for the flavors.
Category = Annotated[str, Meta(description="|".join(Flavor))]


class Arguments(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A field's description, if it has one, is listed with it."""


class InProject(Arguments, frozen=True, kw_only=True):
    project_path: str = ""


class WithOptions(InProject, frozen=True, kw_only=True):
    template_category: Category = ""
    author: str | None = None
    package_name: str = ""
    include_swagger: bool | None = None
    include_lombok: bool | None = None
    include_mapstruct: bool | None = None

    @property
    def options(self) -> dict[str, object]:
        """Those that were given, by their keys in the recipe."""
        options = {
            "author": self.author,
            "package": self.package_name or None,
            "openapi": self.include_swagger,
            "lombok": self.include_lombok,
            "mapstruct": self.include_mapstruct,
        }
        given = {key: value for key, value in options.items() if value is not None}
        return flavor_option(self.template_category) | given


def flavor_option(category: str) -> dict[str, object]:
    return {"flavor": choice("template_category", category, _FLAVORS).value} if category else {}


_T = TypeVar("_T")
_A = TypeVar("_A", bound=Arguments)


def choice(argument: str, typed: str, known: Mapping[str, _T]) -> _T:
    """The value for one of the known words, in any letter case."""
    for word, value in known.items():
        if word.casefold() == typed.casefold():
            return value
    raise UserError("Bad argument", f"{typed} is no {argument}.", likely_fix(typed, known))


def parse(kind: type[_A], given: Mapping[str, Any]) -> _A:
    """A null is an argument left out, and a number or flag may come as text."""
    try:
        present = {name: value for name, value in given.items() if value is not None}
        return msgspec.convert(present, kind, strict=False)
    except msgspec.ValidationError as error:
        names = ", ".join(input_schema(kind)["properties"])
        raise UserError("Bad argument", f"{error}.", f"This tool takes: {names}.") from None


def input_schema(kind: type[Arguments]) -> dict[str, Any]:
    """Half the size of msgspec's own schema, which adds titles, nulls and every default."""
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    properties = {}
    for field in sorted(info.fields, key=lambda each: not each.required):
        default = {"default": field.default} if isinstance(field.default, int) else {}
        properties[field.name] = _type_schema(field.type) | (default if field.default else {})
    required = [field.name for field in info.fields if field.required]
    return {"type": "object", "properties": properties} | (
        {"required": required} if required else {}
    )


def _type_schema(kind: inspect.Type) -> dict[str, Any]:
    match kind:
        case inspect.Metadata():
            return _type_schema(kind.type) | (kind.extra_json_schema or {})
        case inspect.UnionType():
            # The others are accepted without being advertised.
            return _type_schema(kind.types[0])
        case inspect.ListType():
            return {"type": "array", "items": _type_schema(kind.item_type)}
    return {"type": _JSON_TYPES[type(kind)]}
