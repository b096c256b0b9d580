"""What annotations mean to Spring: applications, beans, routes, tables and scanned packages."""

import re
from collections.abc import Callable, Sequence

from dbjavagenix_tui.java.elements import Element, JavaFile, JavaFiles
from dbjavagenix_tui.java.expressions import string_parts
from dbjavagenix_tui.java.scopes import qualified_in, variable_named
from dbjavagenix_tui.java.syntax import bean_name
from dbjavagenix_tui.project.framework_code.declarations import (
    Arguments,
    Declaration,
    Reference,
)
from dbjavagenix_tui.project.model import Application, SourceType
from dbjavagenix_tui.project.placeholders import unfilled

_COMPONENTS = (
    "Component",
    "Service",
    "Repository",
    "Controller",
    "RestController",
    "Configuration",
    "Named",
)
_UNNAMED_COMPONENTS = (
    "ControllerAdvice",
    "RestControllerAdvice",
    "SpringBootApplication",
    "Mapper",
)
_DATA_INTERFACE = re.compile(r".*(Repository|Mapper|MapperPlus|MapperX)")
_APPLICATIONS = ("SpringBootApplication", "SpringCloudApplication")


class AnnotationReader:
    """Reads annotations, resolving the project's constants and placeholders in them."""

    def __init__(
        self,
        declarations: Sequence[Declaration],
        read: Callable[[str], bytes],
        fill: Callable[[str, str], str] = lambda text, path: text,
    ) -> None:
        """`read` gives a file's source, and `fill` fills in the placeholders of a text in it."""
        self.files = JavaFiles(declarations, read, self._injected)
        self._by_name = {each.qualified_name: each for each in declarations}
        self._fill = fill

    def application(self, owner: Declaration, module: str) -> Application:
        stated = self.packages(owner, "ComponentScan")
        arguments = owner.arguments("SpringBootApplication")
        stated += self._packages(owner, arguments, ("scanBasePackages",), "scanBasePackageClasses")
        scanned = tuple(dict.fromkeys(stated or [owner.package]))
        return Application(module, owner.package, owner.name, owner.path, scanned)

    def source_type(self, owner: Declaration, module: str) -> SourceType:
        return SourceType(
            owner.package,
            owner.name,
            owner.path,
            module,
            tuple(owner.annotations),
            self._bean(owner),
            self._first(owner, "Alias", "value"),
            self._routes(owner),
            self._table(owner),
        )

    def packages(self, owner: Declaration, annotation: str) -> list[str]:
        """The packages that all occurrences of a scanning annotation cover."""
        scans = owner.annotations.get(annotation, ())
        return [package for scan in scans for package in self.covered(owner, scan)]

    def covered(self, owner: Declaration, scan: Arguments) -> list[str]:
        """The packages that one scan names, or else the annotated class's package."""
        named = self._packages(owner, scan, ("value", "basePackages"), "basePackageClasses")
        return named or [owner.package]

    def _packages(
        self, owner: Declaration, arguments: Arguments, keys: tuple[str, ...], class_key: str
    ) -> list[str]:
        named = [
            name for text in self._strings(owner, arguments, *keys) for name in split_packages(text)
        ]
        classes = [part for value in arguments.get(class_key, []) for part in value]
        return named + [
            self._qualified(owner, each.name).rpartition(".")[0] or owner.package
            for each in classes
            if isinstance(each, Reference)
        ]

    def _bean(self, owner: Declaration) -> str | None:
        if owner.kind == "annotation" or "NoRepositoryBean" in owner.annotations:
            return None
        if "MapStruct" in owner.annotations:
            is_bean = "componentModel" in owner.arguments("MapStruct")
            return bean_name(owner.name + "Impl") if is_bean else None
        named = (self._first(owner, annotation, "value") for annotation in _COMPONENTS)
        is_bean = any(name in owner.annotations for name in _COMPONENTS + _UNNAMED_COMPONENTS) or (
            owner.kind == "interface" and any(map(_DATA_INTERFACE.fullmatch, owner.supertypes))
        )
        return next(filter(None, named), bean_name(owner.name)) if is_bean else None

    def scanned_mapper(self, owner: Declaration) -> str:
        """The bean name that an interface gets when a mapper scan finds it."""
        return self._bean(owner) or bean_name(owner.name)

    def _routes(self, owner: Declaration) -> tuple[str, ...]:
        if "RestController" not in owner.annotations and "Controller" not in owner.annotations:
            return ()
        # A controller may take its mappings from an API interface or a base class.
        owners = self._with_supertypes(owner)
        mapped = next((each for each in owners if "RequestMapping" in each.annotations), owner)
        prefixes = self._strings(mapped, mapped.arguments("RequestMapping"), "value", "path")
        endings = [
            ending
            for each in owners
            for mapping in each.mappings
            for ending in self._strings(each, mapping, "value", "path") or [""]
        ]
        routes = (
            "/" + "/".join(filter(None, f"{prefix}/{ending}".split("/")))
            for prefix in prefixes or [""]
            for ending in endings
        )
        return tuple(dict.fromkeys(routes))

    def _table(self, owner: Declaration) -> str | None:
        stated = self._first(owner, "Table", "name", "value") or self._first(
            owner, "TableName", "value"
        )
        if stated:
            return unquoted(stated)
        if "Entity" in owner.annotations or "TableName" in owner.annotations:
            return snake_case(self._first(owner, "Entity", "name") or owner.name)
        return None

    def argument(self, owner: Declaration, arguments: Arguments, *keys: str) -> str:
        """The text of the first of these arguments that an annotation has."""
        return next(iter(self._strings(owner, arguments, *keys)), "")

    def _first(self, owner: Declaration, annotation: str, *keys: str) -> str | None:
        arguments = owner.arguments(annotation)
        return next(iter(self._strings(owner, arguments, *keys)), None) if arguments else None

    def _strings(self, owner: Declaration, arguments: Arguments, *keys: str) -> list[str]:
        texts = (
            "".join(
                each if isinstance(each, str) else self._constant(owner, each) for each in value
            )
            for key in keys
            for value in arguments.get(key, [])
        )
        return [self._fill(text, owner.path) for text in texts]

    def _constant(self, owner: Declaration, reference: Reference) -> str:
        """The text of a constant. One that is not found becomes `${NAME}`."""
        qualifier, _, name = reference.name.rpartition(".")
        root = self.files.parse(owner.path)
        body = next((each.child("body") for each in root.types() if each.name == owner.name), None)
        declared = variable_named(qualifier, name, body or root)
        value = declared.child("value") if declared else None
        if value is None:
            return f"${{{reference.name}}}"
        parts = string_parts(value)
        return "".join(each if isinstance(each, str) else f"${{{each.text}}}" for each in parts)

    def _injected(self, declaration: Element) -> str | None:
        """The text that Spring's `@Value` gives a field or a parameter, if it is known."""
        written = (declaration.annotation("Value") or {}).get("value")
        parts = list(string_parts(written, steps=0)) if written else []
        if len(parts) != 1 or not isinstance(parts[0], str):
            return None
        text = self._fill(parts[0], declaration.file.path)
        return None if unfilled(text) or "#{" in text else text

    def _with_supertypes(self, owner: Declaration) -> list[Declaration]:
        names = (self._qualified(owner, name) for name in owner.supertypes)
        return [owner, *filter(None, map(self._by_name.get, names))]

    def _qualified(self, owner: Declaration, written: str) -> str:
        return qualified_in(JavaFile(owner.path, owner.package, owner.imports, self.files), written)


def is_application(declaration: Declaration, source: bytes) -> bool:
    if declaration.kind != "class":
        return False
    if any(name in declaration.annotations for name in _APPLICATIONS):
        return True
    # One that is put together from Boot's annotations, or has the project's own and its launcher.
    launch = rb"Application\.run\([^;]*?\b%s\.class" % re.escape(declaration.name.encode())
    return bool(re.search(launch, source)) and any(
        name.endswith(("Application", "AutoConfiguration")) for name in declaration.annotations
    )


def split_packages(text: str) -> list[str]:
    return [name for name in re.split(r"[,;\s]+", text) if name]


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def unquoted(name: str) -> str:
    return re.sub(r'[`"\[\]]', "", name)
