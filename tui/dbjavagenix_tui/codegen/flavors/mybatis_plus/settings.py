"""What MyBatis-Plus does unasked, because of the project's global settings and its handlers."""

from collections.abc import Iterator

from dbjavagenix_tui.codegen.flavors.interface import Fill
from dbjavagenix_tui.codegen.java.types import OVERRIDE_TYPES, TEMPORALS
from dbjavagenix_tui.codegen.model import EntityMapping, Platform, Property
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, SetBy, SetOn
from dbjavagenix_tui.project.base_class import Field


def fills(platform: Platform, each: Property, kind: tuple[SetBy, SetOn] | None) -> Fill | None:
    """A strict fill passes over a field of another type, so the column gets the handler's."""
    auditing = platform.auditing
    filled = each.field in (*auditing.insert_fills, *auditing.update_fills)
    if not filled or each.field in auditing.base_only_fills or each.inherited:
        return None
    wanted = auditing.fill_types.get(each.field, each.java_type)
    if wanted != each.java_type:
        families = {
            OVERRIDE_TYPES[n].family for n in (wanted, each.java_type) if n in OVERRIDE_TYPES
        }
        if wanted not in OVERRIDE_TYPES or len(families) > 1 or not families <= TEMPORALS:
            return None
    override = ColumnOverride(
        type=None if wanted == each.java_type else wanted,
        set_by=SetBy.FRAMEWORK,
        set_on=SetOn.UPDATE if each.field in auditing.update_fills else None,
    )
    return override, f"{auditing.fill_handler} fills it"


def fill_of(each: Property, platform: Platform) -> str:
    """Its FieldFill. A field that is marked and not filled would be inserted as NULL."""
    if not each.updated:
        return "INSERT"
    auditing = platform.auditing
    only_update = each.field in auditing.update_fills and each.field not in auditing.insert_fills
    return "UPDATE" if only_update else "INSERT_UPDATE"


def id_type(platform: Platform, java_type: str, length: int | None, wanted: str | None) -> str:
    """The IdType by which the library makes such a key, or nothing."""
    configured = platform.plus.id_type
    if wanted is not None and wanted is not SetBy.FRAMEWORK:
        configured = "ASSIGN_ID" if wanted is SetBy.SNOWFLAKE else ""
    room = length or 255 if java_type == "String" else 0
    fits = {"ASSIGN_ID": java_type == "Long" or room >= 19, "ASSIGN_UUID": room >= 32}
    return configured if fits.get(configured) else ""


def logic_delete(platform: Platform, name: str, field: Field | None) -> tuple[str, str] | None:
    settings = platform.plus
    marked = field is not None and "TableLogic" in field.annotations
    if not marked and (field.name if field else name) != settings.logic_delete_field:
        return None
    return settings.logic_not_delete_value, settings.logic_delete_value


def warnings(entity: EntityMapping, platform: Platform) -> Iterator[str]:
    if not platform.auditing.fill_handler and any(each.by_framework for each in entity.properties):
        yield "The framework is to set some of its columns, but no MetaObjectHandler was found."
