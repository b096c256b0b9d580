"""What an entity inherits from the recipe's superclass."""

from collections.abc import Sequence

from msgspec import structs

from dbjavagenix_tui.codegen.engines.dialect import Dialect
from dbjavagenix_tui.codegen.flavors.interface import FlavorRules
from dbjavagenix_tui.codegen.java.naming import words_of
from dbjavagenix_tui.codegen.java.types import OVERRIDE_TYPES, Family, ValueType
from dbjavagenix_tui.codegen.mapping.columns import Warn
from dbjavagenix_tui.codegen.mapping.matching import match_name
from dbjavagenix_tui.codegen.mapping.overrides import ColumnChoices, Retype
from dbjavagenix_tui.codegen.recipe.model import Options, SetBy
from dbjavagenix_tui.project.base_class import BaseClass, Field
from dbjavagenix_tui.schema.model import Column, Table

Inherited = dict[str, Field | None]
"""By column. A field is None where the superclass's source is not in the project."""

_WRAPPERS = {
    "int": "Integer",
    **{n: n.title() for n in ("long", "short", "byte", "float", "double")},
}


def value_type_of(field: Field) -> ValueType | None:
    """None for a type that no column can have."""
    package, _, name = _WRAPPERS.get(field.type, field.type).rpartition(".")
    value = OVERRIDE_TYPES.get(name)
    return value if value and package in ("", "java.lang", value.java.package) else None


def field_for(base: BaseClass, column: str) -> Field | None:
    words = words_of(column)
    matching = (
        each
        for each in base.fields
        if each.persistent
        and (each.column.lower() == column.lower() if each.column else words_of(each.name) == words)
    )
    return next(matching, None)


def inherited_columns(
    options: Options, base: BaseClass | None, rules: FlavorRules, table: Table, warn: Warn
) -> Inherited | None:
    """None where the table lacks one of the superclass's columns, and so cannot extend it."""
    names = [column.name for column in table.columns]
    stated = [match_name(name, names) for name in options.superclass_columns]
    if None in stated:
        return None
    inherited: Inherited = dict.fromkeys(filter(None, stated))
    if base is None:
        return inherited
    mapped = rules.maps_superclass(base)
    if mapped or not rules.maps_entities:
        inherited |= {name: field for name in names if (field := field_for(base, name))}
    for field in base.fields if mapped else ():
        if field.persistent and field not in inherited.values():
            warn(f"It does not extend {base.name}, as it has no column for its {field.name}.")
            return None
    return inherited


def best_fit(
    candidates: Sequence[BaseClass], rules: FlavorRules, table: Table, dialect: Dialect
) -> tuple[BaseClass, Inherited] | None:
    """The candidate that has the most of the table's columns, and nothing that the table lacks."""
    fitting: list[tuple[BaseClass, Inherited]] = []
    for base in candidates:
        inherited = inherited_columns(Options(), base, rules, table, lambda message: None)
        pairs = ((c, inherited.get(c.name)) for c in table.columns) if inherited else ()
        usable = inherited and not (base.final or base.type_parameters)
        if inherited and usable and all(_fits(f, table, c, dialect) for c, f in pairs if f):
            fitting.append((base, inherited))
    return max(fitting, key=lambda each: len(each[1]), default=None)


def _fits(field: Field, table: Table, column: Column, dialect: Dialect) -> bool:
    wanted, usual = value_type_of(field), dialect.value_type(column.type)
    if not (wanted and usual and field.has_getter and field.has_setter) or field.type.islower():
        return False
    marks = set(field.annotations)
    narrows = usual.java.name in ("Long", "BigInteger") and wanted.java.name in ("Integer", "Short")
    is_key = table.primary_key == (column.name,)
    return (
        (usual.family is wanted.family or wanted.family is Family.BOOLEAN)
        and dialect.retypes(usual.family, wanted.family)
        and not narrows
        and (is_key or marks.isdisjoint({"Id", "TableId"}))
        and (column.generated or "GeneratedValue" not in marks)
        and not (column.nullable and marks & {"NotNull", "NotBlank", "NotEmpty"})
    )


def with_inherited(
    table: Table, choices: Sequence[ColumnChoices], inherited: Inherited, rules: FlavorRules
) -> list[ColumnChoices]:
    """An inherited field decides its column's type, and says whether the framework sets it."""
    laid = []
    for column, chosen in zip(table.columns, choices, strict=True):
        if field := inherited.get(column.name):
            if value := value_type_of(field):
                chosen = structs.replace(chosen, type=Retype(value, "options.superclass"))
            set_on = rules.filled_on(field)
            if set_on and not chosen.set_by and chosen.read_only is not False:
                chosen = structs.replace(chosen, set_by=SetBy.FRAMEWORK, set_on=set_on)
        laid.append(chosen)
    return laid
