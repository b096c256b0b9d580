"""The kinds of generated file, one row each. Names, layers and the recipe's keys follow from it."""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto
from typing import Protocol

from msgspec import Struct


class Layer(StrEnum):
    ENTITY = "entity"
    DAO = "dao"
    MAPPER = "mapper"
    DTO = "dto"
    SERVICE = "service"
    CONTROLLER = "controller"
    TEST = "test"
    SUPPORT = "support"
    """Never chosen: it comes with the layers that need it."""


TABLE_LAYERS = tuple(layer for layer in Layer if layer is not Layer.SUPPORT)
USUAL_LAYERS = tuple(layer for layer in TABLE_LAYERS if layer is not Layer.TEST)
WEB_LAYERS = frozenset((Layer.CONTROLLER, Layer.TEST))
"""What a table without endpoints lacks. A test would bring its controller back."""


class Role(StrEnum):
    ENTITY = auto()
    ENUM = auto()
    KEY = auto()
    DAO = auto()
    XML_MAPPER = auto()
    CONVERTER = auto()
    REQUEST = auto()
    RESPONSE = auto()
    FILTER = auto()
    SERVICE = auto()
    SERVICE_IMPL = auto()
    CONTROLLER = auto()
    TEST = auto()
    SUPPORT = auto()


class SourceSet(StrEnum):
    JAVA = auto()
    RESOURCES = auto()
    TEST = auto()


class _Entity(Protocol):
    @property
    def composite(self) -> bool: ...

    @property
    def takes_requests(self) -> bool: ...

    @property
    def nested(self) -> bool: ...


class Artifact(Struct, frozen=True):
    role: Role
    layer: Layer
    template: str
    class_pattern: str | None = None
    """The default of its key in `[class_names]`. None if the file is not named after its table."""
    package: str = ""
    """Its key in `[packages]`. The default sub-package is that key, with dots for underscores."""
    needs: tuple[Role, ...] = ()
    """The table's other files without which it cannot compile or run."""
    module: str = ""
    """Empty for the target module."""
    source_set: SourceSet = SourceSet.JAVA
    bean: bool = False
    wanted: Callable[[_Entity], bool] = lambda entity: True


DTOS = (Role.REQUEST, Role.RESPONSE, Role.FILTER)

ARTIFACTS = (
    Artifact(Role.ENTITY, Layer.ENTITY, "entity.java.j2", "{name}", "entity"),
    Artifact(Role.ENUM, Layer.ENTITY, "enum.java.j2", package="entity"),
    Artifact(
        Role.KEY, Layer.ENTITY, "key.java.j2", "{name}Key", "entity", wanted=lambda e: e.composite
    ),
    # Its default name comes from the flavor and the project's `mapper-locations`.
    Artifact(
        Role.DAO, Layer.DAO, "dao.java.j2", "", "dao", (Role.ENTITY, Role.XML_MAPPER), bean=True
    ),
    Artifact(
        Role.XML_MAPPER,
        Layer.MAPPER,
        "mapper.xml.j2",
        needs=(Role.DAO,),
        source_set=SourceSet.RESOURCES,
    ),
    Artifact(
        Role.CONVERTER,
        Layer.MAPPER,
        "converter.java.j2",
        "{name}Converter",
        "converter",
        (Role.ENTITY, *DTOS),
        bean=True,
    ),
    Artifact(
        Role.REQUEST,
        Layer.DTO,
        "request.java.j2",
        "{name}Request",
        "dto",
        (Role.ENUM,),
        wanted=lambda entity: entity.takes_requests and not entity.nested,
    ),
    Artifact(Role.RESPONSE, Layer.DTO, "response.java.j2", "{name}Response", "dto", (Role.ENUM,)),
    Artifact(
        Role.FILTER,
        Layer.DTO,
        "filter.java.j2",
        "{name}Filter",
        "dto",
        (Role.ENUM,),
        wanted=lambda entity: not entity.nested,
    ),
    Artifact(Role.SERVICE, Layer.SERVICE, "service.java.j2", "{name}Service", "service", DTOS),
    Artifact(
        Role.SERVICE_IMPL,
        Layer.SERVICE,
        "service_impl.java.j2",
        "{name}ServiceImpl",
        "service_impl",
        (Role.SERVICE, Role.DAO, Role.CONVERTER),
        bean=True,
    ),
    Artifact(
        Role.CONTROLLER,
        Layer.CONTROLLER,
        "controller.java.j2",
        "{name}Controller",
        "controller",
        (Role.SERVICE,),
        bean=True,
    ),
    Artifact(
        Role.TEST,
        Layer.TEST,
        "test.java.j2",
        "{name}ControllerTest",
        "controller",
        (Role.CONTROLLER,),
        source_set=SourceSet.TEST,
    ),
    # Each shared class has a template of its own name.
    Artifact(Role.SUPPORT, Layer.SUPPORT, "{name}.java.j2", package="support"),
)
TABLE_CLASSES = tuple(each for each in ARTIFACTS if each.class_pattern is not None)
_LAYER_OF = {each.role: each.layer for each in ARTIFACTS}


def _needed_layers(artifact: Artifact, xml: bool) -> set[Layer]:
    return {_LAYER_OF[role] for role in artifact.needs if xml or role is not Role.XML_MAPPER}


def complete_layers(layers: Iterable[Layer], xml: bool) -> tuple[Layer, ...]:
    """The layers with all that their files need. `xml`: whether the flavor has XML mappers."""
    # Beside an XML mapper, the converter of the same layer is optional.
    optional = Role.CONVERTER if xml else Role.XML_MAPPER
    wanted = set(layers)
    while missing := {
        layer
        for each in ARTIFACTS
        if each.layer in wanted and each.role is not optional
        for layer in _needed_layers(each, xml) - wanted
    }:
        wanted |= missing
    return tuple(layer for layer in TABLE_LAYERS if layer in wanted)


def artifacts_in(
    artifacts: Iterable[Artifact], layers: Iterable[Layer], xml: bool
) -> list[Artifact]:
    """Those that a table with these layers gets."""
    present = set(layers)
    return [
        each
        for each in artifacts
        if present >= {each.layer, *_needed_layers(each, xml)}
        and (xml or each.role is not Role.XML_MAPPER)
    ]
