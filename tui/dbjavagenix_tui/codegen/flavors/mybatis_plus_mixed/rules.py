"""MyBatis-Plus with an XML mapper beside each DAO."""

from typing import NamedTuple

from msgspec import structs

from dbjavagenix_tui.codegen.flavors.mybatis_plus import rules as mybatis_plus
from dbjavagenix_tui.codegen.model import Entity, Property
from dbjavagenix_tui.project.model import Dependency, Project
from dbjavagenix_tui.schema.model import Generation


class Upsert(NamedTuple):
    given: list[Property]
    """The columns of its INSERT: the whole key too, even if the database usually makes that."""
    replaced: list[Property]
    """What it sets in an existing row. That includes the mark of a soft delete, which it undoes."""
    overrides_identity: bool


def upsert(entity: Entity) -> Upsert:
    given = [*(each for each in entity.key if not each.inserted), *entity.inserted]
    marker = [entity.soft_delete.property] if entity.soft_delete else []
    always = any(each.column.generation is Generation.IDENTITY_ALWAYS for each in given)
    return Upsert(given, entity.updated + marker, always)


def _seen_in(project: Project) -> Dependency | None:
    has_xml = project.persistence.mapper_locations or project.persistence.xml_tables
    return mybatis_plus.RULES.seen_in(project) if has_xml else None


RULES = structs.replace(
    mybatis_plus.RULES,
    folders=("mybatis-plus-mixed", *mybatis_plus.RULES.folders),
    filters={"upsert": upsert},
    xml=True,
    seen_in=_seen_in,
)
