"""Which files a Context gives, and where they go. Nothing is rendered here."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import PurePosixPath, PureWindowsPath

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.artifacts import Artifact, Layer, Role, artifacts_in
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.house.style import class_of
from dbjavagenix_tui.codegen.model import Context, Entity, JavaEnum, JavaType
from dbjavagenix_tui.codegen.model.house import HouseCode, StyleFile
from dbjavagenix_tui.codegen.output.placement import xml_path
from dbjavagenix_tui.codegen.output.shared_classes import OF_TESTS, WEB, needed_support
from dbjavagenix_tui.codegen.output.template_sources import builtin_templates, template_names
from dbjavagenix_tui.codegen.recipe.model import ExtraTemplate, Flavor
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe
from dbjavagenix_tui.java.syntax import bean_name

OWN_LAYER = "own"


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
    needs: tuple[str, ...] = ()
    """The paths of other tables' classes, and of shared enums, that it names."""
    role: Role | None = None
    group: str = ""
    """The group whose options it is rendered with."""
    style: str = ""
    """The folder of its template, if that is a house style's."""


def list_files(context: Context) -> list[FileSpec]:
    listers = {name: _Lister(context, name) for name in ("", *context.groups)}
    files = [file for each in context.entities for file in listers[each.group].table_files(each)]
    enums = {
        enum.source: (enum, each.group)
        for each in reversed(context.entities)
        for enum in each.enums
        if not (enum.table or each.house)
    }
    files += (listers[group].enum_file(enum) for _, (enum, group) in sorted(enums.items()))
    for home in dict.fromkeys(lister.home for lister in listers.values()):
        users = [e for e in context.entities if not e.house]
        users = [each for each in users if listers[each.group].home == home]
        sharing = {name: each for name, each in listers.items() if each.home == home}
        files += _shared_files(sharing, users, "" if home == listers[""].home else f"#{home}")
    listed = {file.class_name: file.path for file in files}
    files = [_with_paths(file, listed) if file.needs else file for file in files]
    if context.templates:
        files += _own_files(context, {file.path.lower() for file in files})
    return files


def _shared_files(
    listers: dict[str, "_Lister"], users: list[Entity], suffix: str
) -> Iterable[FileSpec]:
    """The first group of a package writes them, but for those that only another flavor has."""
    groups = {next(iter(listers)), *(each.group for each in users)}
    by_flavor: dict[Flavor, _Lister] = {}
    for lister in (each for name, each in listers.items() if name in groups):
        by_flavor.setdefault(lister.flavor, lister)
    found: dict[str, FileSpec] = {}
    for flavor, lister in by_flavor.items():
        for file in lister.shared_files(users, suffix):
            names = template_names(flavor, file.template.removesuffix(suffix))
            if any(name in builtin_templates() for name in names):
                found.setdefault(file.template, file)
    return found.values()


def _with_paths(file: FileSpec, listed: dict[str | None, str]) -> FileSpec:
    """Its needs are listed by class name, since only that class's own group knows its path."""
    return structs.replace(file, needs=tuple(listed[name] for name in file.needs))


class _Lister:
    """Lists the files of one group."""

    def __init__(self, context: Context, group: str) -> None:
        context = self._context = context.of_group(group)
        self._group = group
        self.flavor = context.options.flavor
        self.home = context.options.package_of("support")
        self._artifacts = {each.role: each for each in context.artifacts}
        self._artifacts_in = cache(partial(artifacts_in, context.artifacts))

    def table_files(self, entity: Entity) -> Iterator[FileSpec]:
        context, table = self._context, entity.table.id
        if entity.house:
            yield from (self._house_file(entity, entity.house, e) for e in entity.house.files)
            return
        for artifact in self._artifacts_in(entity.layers, FLAVORS[entity.flavor].xml):
            if artifact.role is Role.ENUM:
                yield from (self.enum_file(enum) for enum in entity.enums if enum.table)
            elif artifact.role is Role.XML_MAPPER:
                folder = context.placement.folder(artifact)
                path = xml_path(
                    context.placement, context.options, entity.classes.dao, folder, entity.feature
                )
                yield FileSpec(path, table, artifact.layer, artifact.template, group=self._group)
            elif artifact.wanted(entity):
                yield self._class_file(artifact, entity)
            if artifact.role is Role.REQUEST and entity.entry:
                entry = self._class_file(artifact, entity, entity.entry.type)
                yield structs.replace(entry, template=f"{artifact.template}#entry")

    def _house_file(self, entity: Entity, house: HouseCode, file: StyleFile) -> FileSpec:
        java = class_of(file) if file.path.endswith(".java") else None
        return FileSpec(
            file.path,
            entity.table.id,
            file.layer,
            file.template,
            java.qualified_name if java else None,
            bean_name(java.name) if java and file.bean else None,
            group=self._group,
            style=house.folder,
        )

    def shared_files(self, users: list[Entity], suffix: str) -> Iterator[FileSpec]:
        for name, is_bean in needed_support(self._context, users) if users else ():
            java = self._context.support[name]
            beside = Role.CONTROLLER if name in WEB else Role.SUPPORT
            yield FileSpec(
                self._path(Role.TEST if name in OF_TESTS else beside, java),
                "",
                Layer.SUPPORT,
                self._artifacts[Role.SUPPORT].template.format(name=name) + suffix,
                java.qualified_name,
                bean_name(java.name) if is_bean else None,
                group=self._group,
            )

    def _class_file(
        self, artifact: Artifact, entity: Entity, java: JavaType | None = None
    ) -> FileSpec:
        java = java or getattr(entity.classes, artifact.role)
        implemented = artifact.role is Role.CONVERTER and self._context.options.mapstruct
        return FileSpec(
            self._path(artifact.role, java),
            entity.table.id,
            artifact.layer,
            artifact.template,
            java.qualified_name,
            bean_name(java.name + "Impl" * implemented) if artifact.bean else None,
            needs=tuple(self._needed_by(entity, artifact.role)),
            role=artifact.role,
            group=self._group,
        )

    def _needed_by(self, entity: Entity, role: Role) -> Iterator[str]:
        if role is Role.ENTITY:
            others = {each.target for each in entity.associations} - {entity.classes.entity}
            yield from sorted(each.qualified_name for each in others)
            yield from (each.type.qualified_name for each in entity.enums if not each.table)
        elif role is Role.SERVICE_IMPL:
            others = set(entity.related.needs) - {entity.classes.entity}
            yield from sorted(each.qualified_name for each in others)
        elif role is Role.TEST and entity.test:
            yield from (each.qualified_name for each in entity.test.others)

    def enum_file(self, enum: JavaEnum) -> FileSpec:
        artifact = self._artifacts[Role.ENUM]
        path, template = self._path(Role.ENUM, enum.type), f"{artifact.template}#{enum.source}"
        name = enum.type.qualified_name
        return FileSpec(
            path, enum.table, artifact.layer, template, name, enum=enum, group=self._group
        )

    def _path(self, role: Role, java: JavaType) -> str:
        folder = self._context.placement.folder(self._artifacts[role])
        return f"{folder}/{java.package.replace('.', '/')}/{java.name}.java"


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
                yield FileSpec(
                    path,
                    entity.table.id if entity else "",
                    OWN_LAYER,
                    template,
                    group=entity.group if entity else "",
                )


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
