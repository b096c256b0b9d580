"""Where generated files go in a project."""

from collections.abc import Set
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java.reserved import SUPPORT_CLASSES
from dbjavagenix_tui.codegen.mapping.table_names import join_package
from dbjavagenix_tui.codegen.model import JavaType, Placement, Platform
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.project.model import Project


def xml_path(
    placement: Placement, options: Options, dao: JavaType, folder: str = "", feature: str = ""
) -> str:
    """Where the project looks for a DAO's XML, or else beside the DAO, where MyBatis does."""
    root = folder or placement.resources_dir
    location = options.xml_location or placement.mapper_location
    if not location:
        return f"{root}/{dao.qualified_name.replace('.', '/')}.xml"
    *folders, pattern = location.split("/")
    below = dao.package.removeprefix(options.package).removesuffix(options.packages.dao)
    group = below.strip(".").replace(".", "/")
    if "{feature" in options.packages.dao:
        group = feature
    elif options.modules.dao:
        group = group or options.packages.dao.rpartition(".")[0].replace(".", "/")
    last = group.rpartition("/")[2] or "generated"
    parts = [group if folder == "**" else folder.replace("*", last) for folder in folders]
    name = f"{dao}.xml" if fnmatchcase(f"{dao}.xml", pattern) else pattern.replace("*", dao.name)
    return "/".join(filter(None, (root, *parts, name)))


def support_classes(options: Options, project: Project | None) -> dict[str, JavaType]:
    """The shared classes. One whose name the project uses gets `Generated` in front of it."""
    package = join_package(options.package, options.packages.support)
    theirs = {
        source.name.lower()
        for source in (project.types if project else ())
        if source.package != package
    }
    return {
        name: JavaType(f"Generated{name}" if name.lower() in theirs else name, package)
        for name in SUPPORT_CLASSES
    }


def placement_in(
    project: Project | None, options: Options, platform: Platform, features: Set[str]
) -> Placement:
    placement = Placement()
    if project:
        modules = {each.name: (each.java_dir, each.resources_dir) for each in project.modules}
        target, tests = project.target, PurePosixPath(project.module.name, placement.test_dir)
        placement = Placement(target.java_dir, target.resources_dir, str(tests), modules=modules)
    return FLAVORS[options.flavor].place(placement, project, platform, features)
