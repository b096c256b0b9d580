"""Checks that entities can extend the recipe's superclass."""

from collections.abc import Iterator

from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.mapping.superclass import field_for, value_type_of
from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.project.base_class import BaseClass, class_fields
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.text import likely_fix

_FIX = f"Change that class, or superclass and superclass_columns in {RECIPE_FILE}."


def check_superclass(
    project: Project, options: Options, context: Context | None
) -> Iterator[Finding]:
    known = {each.qualified_name for each in project.types} if options.superclasses else ()
    for name in (each for each in options.superclasses if each not in known):
        message = f"No entity extends {name}, which is not among the project's sources."
        yield Finding(Severity.WARNING, message, f"Correct superclasses in {RECIPE_FILE}.")
    if not options.superclass:
        return
    base = class_fields(project, options.superclass)
    if base is None:
        yield _not_found(project, options.superclass)
        return
    rules = FLAVORS[options.flavor]
    if base.final or base.type_parameters:
        cause = "cannot be extended" if base.final else "has type parameters"
        yield Finding(Severity.ERROR, f"The superclass {base.name} {cause}.", _FIX)
    unmapped = rules.maps_entities and not (rules.maps_superclass(base) or base.unknown_parent)
    if options.superclass_columns and unmapped:
        yield Finding(Severity.ERROR, f"{rules.library} maps no field of {base.name}.", _FIX)
    entities = [
        each
        for each in (context.entities if context else ())
        if each.superclass and each.superclass.qualified_name == options.superclass
    ]
    inherited = (p.column.name for each in entities for p in each.properties if p.inherited)
    for column in dict.fromkeys((*options.superclass_columns, *inherited)):
        yield from _check_field(base, column)


def _not_found(project: Project, name: str) -> Finding:
    """Only sources are read, so a class outside the project's packages may be a library's."""
    package, _, simple = name.rpartition(".")
    namesakes = [each.qualified_name for each in project.types if each.name == simple]
    own = f"{package}.".startswith(f"{project.application.package}.")
    if namesakes or own or any(each.package == package for each in project.types):
        known = namesakes or [each.qualified_name for each in project.types]
        return Finding(
            Severity.ERROR, f"The superclass {name} does not exist.", likely_fix(name, known)
        )
    return Finding(
        Severity.WARNING,
        f"The superclass {name} is not among the project's sources, so it is not checked.",
        "If a library has it, give its columns the types of its fields in the recipe.",
    )


def _check_field(base: BaseClass, column: str) -> Iterator[Finding]:
    field = field_for(base, column)
    if field is None:
        if not base.unknown_parent:
            yield Finding(
                Severity.ERROR, f"{base.name} has no field for the column {column}.", _FIX
            )
        return
    where = f"The field {field.name} of {base.name}"
    if not (field.has_getter and field.has_setter):
        yield Finding(Severity.ERROR, f"{where} needs a getter and a setter.", _FIX)
    elif value_type_of(field) is None:
        yield Finding(Severity.ERROR, f"{where} is a {field.type}, which no column can be.", _FIX)
    elif field.type.islower() and field.type != "byte[]":
        message = f"{where} is a {field.type}, so a request without it fails."
        yield Finding(Severity.WARNING, message, "Give it the wrapper type.")
