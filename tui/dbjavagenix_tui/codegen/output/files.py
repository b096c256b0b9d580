"""Which files a Context gives, and where they go. Nothing is rendered here."""

from collections.abc import Callable, Iterator
from pathlib import PurePosixPath, PureWindowsPath

from msgspec import Struct

from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.model import Context, Entity, JavaEnum, JavaType
from dbjavagenix_tui.codegen.output.placement import xml_path
from dbjavagenix_tui.codegen.output.shared_classes import needed_support
from dbjavagenix_tui.codegen.recipe.model import ExtraTemplate, Layer
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe

OWN_LAYER = "own"
ENUM_TEMPLATE = "enum.java.j2"


class FileSpec(Struct, frozen=True):
    path: str
    table: str
    """Empty for a file that the tables share."""
    layer: str
    template: str
    """Its template's name without the folder, so that a change of flavor keeps it.

    It is unique within the table: where a template gives several files, `#` adds which.
    """
    class_name: str | None = None
    bean: str | None = None
    enum: JavaEnum | None = None


class _ClassFile(Struct, frozen=True):
    role: str
    layer: Layer
    bean: bool = False
    wanted: Callable[[Entity], bool] = lambda entity: True


_CLASS_FILES = (
    _ClassFile("entity", Layer.ENTITY),
    _ClassFile("key", Layer.ENTITY, wanted=lambda entity: entity.composite),
    _ClassFile("dao", Layer.DAO, bean=True),
    _ClassFile("converter", Layer.MAPPER, bean=True, wanted=lambda e: Layer.DTO in e.layers),
    _ClassFile("request", Layer.DTO, wanted=lambda e: bool(e.insertion) or e.can_update),
    _ClassFile("response", Layer.DTO),
    _ClassFile("filter", Layer.DTO),
    _ClassFile("service", Layer.SERVICE),
    _ClassFile("service_impl", Layer.SERVICE, bean=True),
    _ClassFile("controller", Layer.CONTROLLER, bean=True),
)


def list_files(context: Context) -> list[FileSpec]:
    files = [file for entity in context.entities for file in _table_files(context, entity)]
    shared_enums = {
        enum.source: enum
        for entity in context.entities
        if Layer.ENTITY in entity.layers
        for enum in entity.enums
        if not enum.table
    }
    files += (_enum_file(context, shared_enums[name]) for name in sorted(shared_enums))
    for name, is_bean in needed_support(context):
        java = context.support[name]
        bean = _bean_name(java.name) if is_bean else None
        path = _java_path(context, java)
        files.append(
            FileSpec(path, "", Layer.SUPPORT, f"{name}.java.j2", java.qualified_name, bean)
        )
    if context.templates:
        files += _own_files(context, {file.path.lower() for file in files})
    return files


def _table_files(context: Context, entity: Entity) -> Iterator[FileSpec]:
    table = entity.table.id
    for file in _CLASS_FILES:
        if file.layer not in entity.layers or not file.wanted(entity):
            continue
        java: JavaType = getattr(entity.classes, file.role)
        implemented = "Impl" if file.role == "converter" and context.options.mapstruct else ""
        bean = _bean_name(java.name + implemented) if file.bean else None
        template = f"{file.role}.java.j2"
        yield FileSpec(
            _java_path(context, java), table, file.layer, template, java.qualified_name, bean
        )
        if file.role == "entity":
            yield from (_enum_file(context, enum) for enum in entity.enums if enum.table)
        if file.role == "dao" and FLAVORS[entity.flavor].xml:
            path = xml_path(context.placement, context.options, java)
            yield FileSpec(path, table, Layer.MAPPER, "mapper.xml.j2")


def _enum_file(context: Context, enum: JavaEnum) -> FileSpec:
    path, template = _java_path(context, enum.type), f"{ENUM_TEMPLATE}#{enum.source}"
    return FileSpec(path, enum.table, Layer.ENTITY, template, enum.type.qualified_name, enum=enum)


def _java_path(context: Context, java: JavaType) -> str:
    return f"{context.placement.java_dir}/{java.package.replace('.', '/')}/{java.name}.java"


def _bean_name(class_name: str) -> str:
    return class_name if class_name[:2].isupper() else class_name[0].lower() + class_name[1:]


def _own_files(context: Context, taken: set[str]) -> Iterator[FileSpec]:
    from dbjavagenix_tui.codegen.output.own_templates import path_template

    uses: dict[str, int] = {}
    for number, extra in enumerate(context.templates, 1):
        key = f"templates[{number}].path"
        render_path = path_template(context, extra.path, key)
        use = uses[extra.template] = uses.get(extra.template, 0) + 1
        template = f"{extra.template}#own{use if use > 1 else ''}"
        for entity in context.entities if extra.per == "table" else (None,):
            if path := render_path(entity):
                _claim_path(key, extra, path, taken)
                yield FileSpec(path, entity.table.id if entity else "", OWN_LAYER, template)


def _claim_path(key: str, extra: ExtraTemplate, path: str, taken: set[str]) -> None:
    parts = path.lower().split("/")
    outside = PureWindowsPath(path).anchor or ".." in parts or "\\" in path
    if outside or str(PurePosixPath(path)) != path or not path.isprintable():
        fix = "Give a plain path inside the project, with forward slashes."
        raise bad_recipe(key, f"gives {path}", fix)
    if parts[0] in (".git", ".dbjavagenix", "dbjavagenix.toml"):
        raise bad_recipe(key, f"gives {path}, which is not for generated files", "Choose another.")
    if path.lower() in taken:
        fix = "Put {{ entity.name }} into it." if extra.per == "table" else "Choose another."
        raise bad_recipe(key, f"gives {path}, which another file has already", fix)
    taken.add(path.lower())
