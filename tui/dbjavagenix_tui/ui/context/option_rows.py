"""Every option of the recipe as a row of the Context screen."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, Protocol

from dbjavagenix_tui.codegen.artifacts import TABLE_LAYERS, Layer
from dbjavagenix_tui.codegen.recipe.model import ClassNames, Flavor, Packages
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui.settings import Setting
from dbjavagenix_tui.ui.widgets.panes import Heading
from dbjavagenix_tui.workflow.explain.comparisons import of_item, of_layer, of_option
from dbjavagenix_tui.workflow.explain.layer_names import (
    XML_MAPPER,
    is_generated,
    layer_name,
    role_name,
    what_the_tick_did,
)
from dbjavagenix_tui.workflow.recipe.adjustments import with_layer
from dbjavagenix_tui.workflow.recipe.groups import value_of
from dbjavagenix_tui.workflow.recipe.settings import with_options
from dbjavagenix_tui.workflow.workspace import Workspace


class Apply(Protocol):
    def __call__(self, workspace: Workspace, said: str = "", /) -> None:
        """Makes a changed workspace the session's, or refuses it by raising UserError."""


Notation = tuple[Callable[[Any], str | bool], Callable[[Any], object]]
"""How a value is shown, and how it is read back."""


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
        _Option(
            "ids_as_strings", "Ids as strings", "Long ids as JSON text, which JavaScript keeps."
        ),
        _Option("soft_delete_column", "Soft-delete column", "DELETE marks the row in this column."),
        _Option("soft_delete_live", "  value when live", "As the column holds it, or null."),
        _Option("soft_delete_deleted", "  value when deleted", "As the column holds it, or now."),
        _Option("version_column", "Version column", "An update must carry the row's version."),
        _Option("tenant_column", "Tenant column", "Each caller reaches only their tenant's rows."),
        _Option("current_tenant", "  the caller's", "Java for the caller's tenant."),
        _Option("tenant_claim", "  or the claim", "The bearer token's claim that holds it."),
        _Option("may_grant", "Who may grant", "Java: whether the caller may change rights."),
        _Option("superclass", "Entity superclass", "A class of yours, by its qualified name."),
        _Option("superclass_columns", "  its columns", "The columns that it maps, with commas."),
        _Option("error_handler", "Error handler", "Answers failures with the right HTTP status."),
    ),
}
_BY_ROLE = {
    "Class names": (
        "class_names",
        ClassNames.__struct_fields__,
        "{name} is the table's class name.",
    ),
    "Sub-packages": ("packages", Packages.__struct_fields__, "It follows the base package."),
}
_CHOICES = {"flavor": tuple(each.value for each in Flavor)}
# What a row is shown with while it has its default. By a key, or by its first part.
_EXAMPLES: dict[str, object] = {
    "flavor": Flavor.MYBATIS_PLUS.value,
    "package": "org.acme",
    "route_prefix": "/api/v1",
    "author": "Jane Doe",
    "class_names": "{name}Example",
    "packages": "example",
}
_LAYER_HELP = {
    Layer.ENTITY: "The class for a row, with its key class and enums. Every other layer needs it.",
    Layer.DAO: "The interface that reads and writes the table.",
    Layer.MAPPER: "It copies between the entity and the DTOs.",
    Layer.DTO: "The request, response and filter.",
    Layer.SERVICE: "The service and its implementation.",
    Layer.CONTROLLER: "The REST endpoints.",
    Layer.TEST: "A MockMvc test of the endpoints, on the application's database.",
}
_XML_HELP = "The DAO's SQL and, with the DTOs, their converter."
_ANNOTATION = '@org.acme.Audited("x")'


def option_rows(
    workspace: Workspace, apply: Apply, suggested: Workspace
) -> Iterator[Setting | Heading]:
    """The rows show the values of `suggested`, which has the accepted suggestions too."""
    rows = OptionRows(workspace, apply, suggested)
    setting = partial(_setting, rows)
    yield Heading("General")
    yield from map(setting, _GENERAL)
    yield Heading("Layers")
    yield from (_layer(workspace, apply, layer) for layer in TABLE_LAYERS)
    for title, options in _SECTIONS.items():
        yield Heading(title)
        yield from map(setting, options)
    for title, (section, roles, help) in _BY_ROLE.items():
        yield Heading(title)
        for role in roles:
            yield setting(_Option(f"{section}.{role}", role_name(role, rows.flavor), help))
    yield Heading("Controller annotations")
    help = f"Put on every controller, with its package: {_ANNOTATION}"
    yield from rows.items("controller_annotations", "Annotation", help, _ANNOTATION)


class OptionRows:
    """Makes rows that show the values of `suggested`, and change those of `workspace`."""

    def __init__(self, workspace: Workspace, apply: Apply, suggested: Workspace) -> None:
        self._workspace, self._apply = workspace, apply
        self._own, self._shown = workspace.options, suggested.options
        self.flavor = self._shown.flavor

    def value(self, key: str) -> Any:
        return value_of(self._shown, key)

    def store(self, key: str, value: object) -> None:
        self._apply(with_options(self._workspace, {key: value}))

    def _origin(self, key: str) -> str:
        is_own = self.value(key) == value_of(self._own, key)
        return self._workspace.origin(key) if is_own else "suggested"

    def setting(
        self, key: str, label: str, help: str, notation: Notation, example: object
    ) -> Setting:
        show, parse = notation
        return Setting(
            label,
            show(self.value(key)),
            lambda typed: self.store(key, parse(typed)),
            help,
            origin=self._origin(key),
            reset=partial(self.store, key, None),
            key=key,
            compare=partial(of_option, key, example),
        )

    def items(self, key: str, label: str, help: str, example: str) -> Iterator[Setting]:
        """For an option that is a list: a row for each value, and one to add another."""
        items = self.value(key)

        def store_at(index: int, text: str) -> None:
            changed = [each for each in (*items[:index], text, *items[index + 1 :]) if each]
            self.store(key, changed)

        def row(index: int, text: str, shown_with: str) -> Setting:
            compare = partial(of_item, key, shown_with) if shown_with else None
            return Setting(label, text, partial(store_at, index), help, key=key, compare=compare)

        for index, text in enumerate(items):
            reset = partial(store_at, index, "")
            yield row(index, text, text)._replace(origin=self._origin(key), reset=reset)
        placeholder = "another" if items else ""
        reset = partial(self.store, key, None)
        yield row(len(items), "", example)._replace(reset=reset, placeholder=placeholder)


def _setting(rows: OptionRows, option: _Option) -> Setting:
    key = option.key
    notation = _NOTATIONS.get(type(rows.value(key)), (str, str))
    setting = rows.setting(*option, notation, _EXAMPLES.get(key.partition(".")[0]))
    placeholder = "as the flavor has it" if key == "class_names.dao" else ""
    return setting._replace(choices=_CHOICES.get(key, ()), placeholder=placeholder)


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.replace("，", ",").split(",") if word.strip()]


def _pairs(text: str) -> dict[str, str]:
    pairs = [word.partition("=") for word in _words(text)]
    if not all(key.strip() and value.strip() for key, _, value in pairs):
        raise UserError("Bad value", "each part needs a = in it.", "Write it like sys_=system.")
    return {key.strip(): value.strip() for key, _, value in pairs}


_NOTATIONS: dict[type, Notation] = {
    bool: (bool, bool),
    int: (str, int),
    list: (", ".join, _words),
    dict: (lambda pairs: ", ".join(f"{k}={v}" for k, v in pairs.items()), _pairs),
}


def _layer(workspace: Workspace, apply: Apply, layer: Layer) -> Setting:
    options = workspace.options
    name = layer_name(layer, options.flavor)
    help = _XML_HELP if name == XML_MAPPER else _LAYER_HELP[layer]

    def tick(ticked: bool) -> None:
        changed = with_layer(workspace, layer, ticked)
        apply(changed, what_the_tick_did(layer, options, changed.options))

    return Setting(
        name,
        is_generated(layer, options),
        tick,
        help if name == layer else f"{help} The recipe calls it {layer}.",
        origin=workspace.origin("layers"),
        reset=lambda: apply(with_options(workspace, {"layers": None})),
        key=f"layers.{layer}",
        compare=None if layer is Layer.ENTITY else partial(of_layer, layer),
    )
