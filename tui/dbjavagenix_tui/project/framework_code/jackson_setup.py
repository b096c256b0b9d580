"""Finds the code that sets up the Jackson mapper which Spring MVC uses."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dbjavagenix_tui.java.elements import CALL, METHOD, NEW, Element, JavaFiles
from dbjavagenix_tui.java.scopes import calls_from, class_of, implementations, inherits
from dbjavagenix_tui.java.words import annotated_file, makes
from dbjavagenix_tui.project.model import Version

_BUILDER = "Jackson2ObjectMapperBuilder"
_MAPPERS = ("ObjectMapper", "JsonMapper")
# Boot applies beans of these types to the mapper that it builds.
_CUSTOMIZERS = (f"{_BUILDER}Customizer", "JsonMapperBuilderCustomizer")
_MODULES = ("Module", "JacksonModule", "SimpleModule", "JavaTimeModule")
_CONVERTERS = ("MappingJackson2HttpMessageConverter", "JacksonJsonHttpMessageConverter")
_CONVERTER_METHODS = ("configureMessageConverters", "extendMessageConverters")
_FRESH_BUILDERS = (("JsonMapper", "builder"), (_BUILDER, "json"))


@dataclass(frozen=True)
class Setup:
    calls: list[Element]
    """The calls and `new`s that configure the mapper. A later one wins."""
    uses_properties: bool = True
    """False if the project creates the mapper itself, so that `spring.jackson` does not apply."""


def find_setup(code: Mapping[str, bytes], files: JavaFiles, boot: Version) -> Setup:
    words = (b"jackson", b"Jackson", b"ObjectMapper", b"WebMvc")
    code = {path: data for path, data in code.items() if any(word in data for word in words)}
    parsed = files.with_word(code, "@Bean", ".Bean", "Customizer", "Module", "MessageConverters")
    methods = [each for file in parsed for each in file.find(METHOD)]
    beans = [each for each in methods if each.has_annotation("Bean")]
    components = [
        member
        for owner in implementations(parsed, *_CUSTOMIZERS, *_MODULES)
        if owner.has_annotation("Component", "Configuration")
        for member in owner.members
        if member.name in ("customize", owner.name)
    ]
    setup = Setup(_calls([*components, *_returning(beans, *_CUSTOMIZERS, *_MODULES)]))
    setup = _then(setup, _calls(_returning(beans, _BUILDER)))
    # Boot 4 backs off only for a JsonMapper.
    mappers = _returning(beans, *(("JsonMapper",) if boot >= (4,) else _MAPPERS))
    primary = [each for each in mappers if each.has_annotation("Primary")]
    usual = [each for each in mappers if each.name in ("objectMapper", "jsonMapper")]
    setup = _then(setup, _calls((primary or usual or mappers)[:1]))
    setup = _then(setup, _calls(_returning(beans, *_CONVERTERS)))
    return _with_mvc(setup, code, methods)


def _with_mvc(setup: Setup, code: Mapping[str, bytes], methods: list[Element]) -> Setup:
    """Applies what the project's own configuration of Spring MVC does to the converters."""
    without_boot = annotated_file(code, "EnableWebMvc") or any(
        makes(data, "WebMvcConfigurationSupport") for data in code.values()
    )
    overrides = [each for each in methods if each.name in _CONVERTER_METHODS]
    calls = _calls(overrides)
    # Fastjson's and Gson's converters have setters of the same names.
    if not any(name in each.text for each in (*calls, *overrides) for name in _CONVERTERS):
        calls = []
    made = [each for each in calls if each.kind == NEW and each.type_name in _CONVERTERS]
    is_given_a_mapper = any(each.arguments for each in made) or any(
        each.name == "setObjectMapper" for each in calls
    )
    if without_boot and not is_given_a_mapper:
        return Setup(calls, uses_properties=False)
    # A converter that is added at the end stands behind Boot's, and is never used.
    changes = {(each.name, len(each.arguments)) for each in calls}
    at_the_end = ("add", 1) in changes and changes.isdisjoint({("clear", 0), ("removeIf", 1)})
    unused = made and at_the_end and ("add", 2) not in changes and not without_boot
    return setup if unused else _then(setup, calls)


def _returning(beans: list[Element], *types: str) -> list[Element]:
    return [each for each in beans if _is_one_of(each, types)]


def _is_one_of(typed: Element, types: tuple[str, ...]) -> bool:
    if typed.type_name in types:
        return True
    own = class_of(typed.text_of("type"), typed)
    return own is not None and inherits(own, *types)


def _calls(methods: Iterable[Element]) -> list[Element]:
    return [call for method in methods for call in calls_from(method)]


def _then(setup: Setup, calls: list[Element]) -> Setup:
    """Code that makes a new mapper drops what came before. Other code adds to it."""
    if any(map(_makes_a_mapper, calls)):
        return Setup(calls, uses_properties=False)
    return Setup(setup.calls + calls, setup.uses_properties)


def _makes_a_mapper(call: Element) -> bool:
    if call.kind == CALL:
        return (call.text_of("object"), call.name) in _FRESH_BUILDERS
    return _is_one_of(call, (*_MAPPERS, _BUILDER))
