"""The columns that stand for a row where another table refers to it."""

from dbjavagenix_tui.codegen.java.naming import plain_name
from dbjavagenix_tui.codegen.mapping.matching import match_name
from dbjavagenix_tui.codegen.model import EntityMapping, Property
from dbjavagenix_tui.codegen.recipe.file import recipe_key
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe

# What may stand before name, title or code, beside the table's own words.
_OWN = frozenset(("full", "display", "user", "nick", "real", "company", "short"))
_PERSON = (("firstname", "lastname"), ("givenname", "familyname"), ("firstname", "surname"))


def label_of(entity: EntityMapping) -> tuple[Property, ...]:
    """Empty where the key has to do."""
    if chosen := _chosen(entity):
        return (chosen,)
    texts = entity.texts
    by_name = {plain_name(each.column.name): each for each in texts}
    own = {"", *_OWN, *entity.label.split(), entity.label.replace(" ", "")}
    for word in ("name", "title", "code"):
        named = (
            p for name, p in by_name.items() if name.endswith(word) and name[: -len(word)] in own
        )
        if found := by_name.get(word) or next(named, None):
            return (found,)
        for first, last in _PERSON:
            if first in by_name and last in by_name:
                return by_name[first], by_name[last]
    unique = entity.table.unique_columns
    return tuple(each for each in texts if (each.column.name,) in unique)[:1]


def _chosen(entity: EntityMapping) -> Property | None:
    by_column = entity.by_column
    name = match_name(entity.label_column, by_column) if entity.label_column else None
    if name and (by_column[name].secret or by_column[name].java_type.endswith("[]")):
        key = recipe_key("table", entity.table.id, "label")
        raise bad_recipe(key, f"names {name}, a secret or no single value", "Choose another.")
    return by_column[name] if name else None
