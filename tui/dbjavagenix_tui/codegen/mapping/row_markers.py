"""The columns that mark a row as deleted, or count its versions."""

import re

from dbjavagenix_tui.codegen.engines import Dialect, text_literal
from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.java.types import Family
from dbjavagenix_tui.codegen.mapping.columns import MappedColumn
from dbjavagenix_tui.codegen.model import JavaEnum, Literal, Property, SoftDelete, Version
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe
from dbjavagenix_tui.schema.model import Table

_NUMBERS = {
    "Byte": "(byte) {}",
    "Short": "(short) {}",
    "Integer": "{}",
    "Long": "{}L",
    "BigInteger": "BigInteger.valueOf({})",
    "BigDecimal": "BigDecimal.valueOf({})",
}
_TRUTHS = {"0": False, "false": False, "1": True, "true": True}
_FIXES = {
    Family.BOOLEAN: "Use true or false.",
    Family.INTEGER: "Use a whole number.",
    Family.DECIMAL: "Use a whole number.",
    Family.ENUM: "Use one of its labels.",
    Family.TIMESTAMP: "Use null for live rows and now for deleted ones.",
    Family.DATE: "Use null for live rows and now for deleted ones.",
}
VERSION_TYPES = ("Short", "Integer", "Long")


def soft_delete(
    dialect: Dialect,
    options: Options,
    table: Table,
    mapped: MappedColumn,
    marker: Property,
    enum: JavaEnum | None,
) -> SoftDelete:
    literals = []
    for state, value in (
        ("live", options.soft_delete_live),
        ("deleted", options.soft_delete_deleted),
    ):
        literal = _literal(dialect, mapped, enum, value)
        if literal is None:
            column = mapped.column
            problem = (
                f'is "{value}", which {table.id}.{column.name} ({column.type.raw}) cannot hold'
            )
            fix = _FIXES.get(mapped.value.family, "Choose another column.")
            raise bad_recipe(f"options.soft_delete_{state}", problem, fix)
        literals.append(literal)
    return SoftDelete(marker, *literals)


def _literal(
    dialect: Dialect, mapped: MappedColumn, enum: JavaEnum | None, value: str
) -> Literal | None:
    family, java = mapped.value.family, mapped.value.java.name
    word = value.lower()
    if word == "null":
        return Literal("NULL", "null") if mapped.column.nullable else None
    if word == "now" and family in (Family.TIMESTAMP, Family.DATE):
        sql = "CURRENT_DATE" if family is Family.DATE else "CURRENT_TIMESTAMP"
        return Literal(sql, "new Date()" if java == "Date" else f"{java}.now()")
    if family is Family.BOOLEAN and word in _TRUTHS:
        truth = _TRUTHS[word]
        sql = f"'{truth:d}'" if mapped.value.as_text else dialect.booleans[truth]
        return Literal(sql, str(truth).lower())
    if java in _NUMBERS and (re.fullmatch(r"-?[0-9]{1,9}", value) or word in _TRUTHS):
        number = int(_TRUTHS.get(word, value))
        return Literal(str(number), _NUMBERS[java].format(number))
    if enum and family is Family.ENUM:
        names = [f"{enum.type}.{each.name}" for each in enum.constants if each.label == value]
        return Literal(text_literal(value), names[0]) if names else None
    return Literal(text_literal(value), java_string(value)) if family is Family.TEXT else None


def version(counter: Property) -> Version:
    return Version(counter, _NUMBERS[counter.type.name].format(0))
