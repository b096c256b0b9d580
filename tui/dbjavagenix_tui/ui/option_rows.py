"""Every option of the recipe as a row of the Context screen."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import Any, NamedTuple

from dbjavagenix_tui.codegen.artifacts import TABLE_LAYERS, Layer
from dbjavagenix_tui.codegen.options import with_needed_layers
from dbjavagenix_tui.codegen.recipe.model import ClassNames, Flavor, Options, Packages
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui.settings import Setting
from dbjavagenix_tui.ui.widgets.panes import Heading
from dbjavagenix_tui.workflow.adjustments import with_layer
from dbjavagenix_tui.workflow.workspace import Workspace, with_options

Apply = Callable[[Workspace], None]
"""Makes a changed workspace the session's, or refuses it by raising UserError."""


class _Option(NamedTuple):
    key: str
    label: str
    help: str


_GENERAL = (
    _Option("flavor", "Flavor", "The persistence library. mybatis-plus-mixed has XML mappers too."),
    _Option("package", "Base package", "It must be inside the application's component scan."),
    _Option("lombok", "Lombok", "Lombok's annotations in place of written accessors."),
    _Option("openapi", "OpenAPI", "Annotations that describe the API, from the comments."),
    _Option("mapstruct", "MapStruct", "MapStruct converters in place of plain Java ones."),
)
_SECTIONS = {
    "Names": (
        _Option("strip_prefixes", "Strip prefixes", "Dropped from table names: t_, tb_"),
        _Option("prefix_groups", "Prefix groups", "A sub-package for a prefix: sys_=system"),
        _Option("route_prefix", "Route prefix", "What every controller's path starts with."),
        _Option("author", "Author", "For an @author tag on each class."),
    ),
    "Behaviour": (
        _Option("api", "API edition", "2 has PATCH, search, and an error for each field."),
        _Option(
            "ids_as_strings", "Ids as strings", "Long ids as JSON text, which JavaScript keeps."
        ),
        _Option("soft_delete_column", "Soft-delete column", "DELETE marks the row in this column."),
        _Option("soft_delete_live", "  value when live", "As the column holds it, or null."),
        _Option("soft_delete_deleted", "  value when deleted", "As the column holds it, or now."),
        _Option("version_column", "Version column", "An update must carry the row's version."),
        _Option("tenant_column", "Tenant column", "Your tenancy sets it, and no request has it."),
        _Option("repeated_filters", "Repeated filters", "status=A&status=B matches either value."),
        _Option("relations", "Relations", "On JPA, a field for the parent of each foreign key."),
        _Option("superclass", "Entity superclass", "A class of yours, by its qualified name."),
        _Option("superclass_columns", "  its columns", "The columns that it maps, with commas."),
        _Option("error_handler", "Error handler", "Answers failures with the right HTTP status."),
    ),
    "Class names": tuple(
        _Option(f"class_names.{role}", role.replace("_", " "), "{name} is the table's class name.")
        for role in ClassNames.__struct_fields__
    ),
    "Sub-packages": tuple(
        _Option(f"packages.{role}", role.replace("_", " "), "It follows the base package.")
        for role in Packages.__struct_fields__
    ),
}
_CHOICES = {"flavor": tuple(each.value for each in Flavor), "api": ("1", "2")}
_LAYER_HELP = {
    Layer.ENTITY: "The class for a row, with its key class and enums.",
    Layer.DAO: "The interface that reads and writes the table.",
    Layer.MAPPER: "The XML mapper, and the converter between entity and DTOs.",
    Layer.DTO: "The request, response and filter.",
    Layer.SERVICE: "The service and its implementation.",
    Layer.CONTROLLER: "The REST endpoints.",
}


def option_rows(
    workspace: Workspace, apply: Apply, suggested: Workspace | None = None
) -> Iterator[Setting | Heading]:
    """The rows show the values of `suggested`, which has the accepted suggestions too."""
    setting = partial(
        _setting, workspace, apply, workspace.options, (suggested or workspace).options
    )
    yield Heading("General")
    yield from map(setting, _GENERAL)
    yield Heading("Layers")
    yield from (_layer(workspace, apply, layer) for layer in TABLE_LAYERS)
    for title, options in _SECTIONS.items():
        yield Heading(title)
        yield from map(setting, options)
    yield Heading("Controller annotations")
    yield from _annotations(workspace, apply)


def _set(workspace: Workspace, apply: Apply, key: str, value: object) -> None:
    apply(with_options(workspace, {key: value}))


def _setting(
    workspace: Workspace, apply: Apply, own: Options, shown: Options, option: _Option
) -> Setting:
    path = option.key.split(".")
    value = reduce(getattr, path, shown)
    show, parse = _NOTATIONS.get(type(value), (str, str))
    store = partial(_set, workspace, apply, option.key)
    return Setting(
        option.label,
        show(value),
        lambda typed: store(parse(typed)),
        option.help,
        _CHOICES.get(option.key, ()),
        workspace.origin(option.key) if value == reduce(getattr, path, own) else "suggested",
        partial(store, None),
        "as the flavor has it" if option.key == "class_names.dao" else "",
    )


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.replace("，", ",").split(",") if word.strip()]


def _pairs(text: str) -> dict[str, str]:
    pairs = [word.partition("=") for word in _words(text)]
    if not all(key.strip() and value.strip() for key, _, value in pairs):
        raise UserError("Bad value", "each part needs a = in it.", "Write it like sys_=system.")
    return {key.strip(): value.strip() for key, _, value in pairs}


_NOTATIONS: dict[type, tuple[Callable[[Any], str | bool], Callable[[Any], object]]] = {
    bool: (bool, bool),
    int: (str, int),
    tuple: (", ".join, _words),
    dict: (lambda pairs: ", ".join(f"{k}={v}" for k, v in pairs.items()), _pairs),
}


def _layer(workspace: Workspace, apply: Apply, layer: Layer) -> Setting:
    options = workspace.options
    return Setting(
        layer.value,
        layer in with_needed_layers(options.layers, options.flavor),
        lambda ticked: apply(with_layer(workspace, layer, ticked)),
        _LAYER_HELP[layer],
        origin=workspace.origin("layers"),
        reset=partial(_set, workspace, apply, "layers", None),
    )


def _annotations(workspace: Workspace, apply: Apply) -> Iterator[Setting]:
    key = "controller_annotations"
    present = workspace.options.controller_annotations
    help = 'Put on every controller, with its package: @org.acme.Audited("x")'

    def store(index: int, text: str) -> None:
        changed = [*present[:index], text, *present[index + 1 :]]
        _set(workspace, apply, key, list(filter(None, changed)) or None)

    for index, text in enumerate(present):
        reset, origin = partial(store, index, ""), workspace.origin(key)
        yield Setting("Annotation", text, partial(store, index), help, (), origin, reset)
    yield Setting("Another annotation", "", partial(store, len(present)), help)
