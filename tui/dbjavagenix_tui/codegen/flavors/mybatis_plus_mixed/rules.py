"""MyBatis-Plus with an XML mapper beside each DAO."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.flavors.mybatis_plus import rules as mybatis_plus
from dbjavagenix_tui.codegen.model import Entity, EntityMapping, Platform, Property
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


def _warnings(entity: EntityMapping, platform: Platform) -> Iterator[str]:
    yield from mybatis_plus.RULES.warnings(entity, platform)
    if entity.tenant and entity.insertion and entity.key and Layer.DAO in entity.layers:
        yield "Its DAO's upsert bypasses the tenant plugin: it can overwrite another tenant's row."


RULES = structs.replace(
    mybatis_plus.RULES,
    folders=("mybatis-plus-mixed", *mybatis_plus.RULES.folders),
    filters={"upsert": upsert},
    xml=True,
    seen_in=_seen_in,
    warnings=_warnings,
)
