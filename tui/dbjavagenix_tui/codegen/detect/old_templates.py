"""Copies of earlier built-in templates in a project, which the rest must still work with."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.text import read_settings

REPEATED_FILTERS = "repeated filters"
_BY_COLUMN = re.compile(r"(?s)(?:request|response|filter)\.members\b.*\.property\.")


class Change(NamedTuple):
    sign: str
    """A text that the built-in template has had since."""
    feature: str
    concerns: str = ""
    """A text without which a project's template has nothing to do with the change."""


CHANGES = {
    "common/controller.java.j2": Change("QueryFilters", REPEATED_FILTERS, "classes.filter"),
    "common/dto.java.j2": Change("member.type", REPEATED_FILTERS, "members"),
    "common/service_impl.java.j2": Change(
        "set_by_service", "columns that the server sets, and @DS"
    ),
    "jpa/Conditions.java.j2": Change("Collection<", REPEATED_FILTERS),
    "jpa/entity.java.j2": Change("TenantId", "the imports for tenants and auditing"),
    "jpa/service_impl.java.j2": Change("member.many", REPEATED_FILTERS),
    "mybatis/mapper.xml.j2": Change("member.many", "a PUT without a version that never gets 409"),
    "mybatis/service_impl.java.j2": Change("update_call", "the check that an update found its row"),
    "mybatis-plus/entity.java.j2": Change("FieldFill", "the import for fill fields"),
    "mybatis-plus/service_impl.java.j2": Change("WrapperFilters", REPEATED_FILTERS),
}

# A text that each built-in template has had since it writes relations and the second edition.
_EXTENDED = {
    "common/controller.java.j2": "entity.bindings",
    "common/converter.java.j2": "entity.related",
    "common/dto.java.j2": "dto.implements",
    "common/entity.java.j2": "entity.associations",
    "common/request.java.j2": "entity.entry",
    "common/service.java.j2": "entity.related",
    "common/service_impl.java.j2": "entity.related",
    "jpa/Conditions.java.j2": "extended_api",
    "jpa/service_impl.java.j2": "entity.related",
    "jpa/dao.java.j2": "entity.finders",
    "mybatis/dao.java.j2": "entity.related",
    "mybatis/mapper.xml.j2": "entity.related",
    "mybatis/service_impl.java.j2": "entity.related",
    "mybatis-plus/dao.java.j2": "entity.related",
    "mybatis-plus/WrapperFilters.java.j2": "extended_api",
    "mybatis-plus/service_impl.java.j2": "entity.related",
    "support/CrudExceptionHandler.java.j2": "extended_api",
    "support/QueryFilters.java.j2": "extended_api",
}


def old_templates(project: Project) -> tuple[str, ...]:
    """The names of those that are outdated copies."""
    return tuple(
        name
        for name, text in _copies(project, CHANGES)
        if CHANGES[name].concerns in text and CHANGES[name].sign not in text
    )


def before_relations(project: Project) -> list[str]:
    """The names of the copies that would leave out relations and the second edition."""
    copies = _copies(project, _EXTENDED)
    return [name for name, text in copies if text.strip() and _EXTENDED[name] not in text]


def _copies(project: Project, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Those that the project has, with their texts, unless they extend the built-in one."""
    for name in names:
        if (project.root / OWN_TEMPLATES / name).is_file():
            text = read_settings(project.root, f"{OWN_TEMPLATES}/{name}")
            if f"builtin/{name}" not in text:
                yield name, text


def expects_columns(project: Project) -> bool:
    """Whether a template of its own takes each member of a DTO for a column."""
    paths = (path for path in (project.root / OWN_TEMPLATES).rglob("*.j2") if path.is_file())
    texts = (
        read_settings(project.root, path.relative_to(project.root).as_posix()) for path in paths
    )
    return any(_BY_COLUMN.search(text) and "entity.related" not in text for text in texts)


def refuse_older_templates(project: Project) -> None:
    if names := before_relations(project):
        raise UserError(
            "Outdated templates",
            f"{', '.join(names)} in {OWN_TEMPLATES} cannot write relations, batches or api = 2.",
            "Eject them again and redo your changes, or take those settings out of the recipe.",
        )
