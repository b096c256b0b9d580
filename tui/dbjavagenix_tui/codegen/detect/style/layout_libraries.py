"""Learns which of its libraries the nearest code uses, which a dependency alone does not show."""

from collections.abc import Iterator

from dbjavagenix_tui.codegen.artifacts import DTOS, Role
from dbjavagenix_tui.codegen.detect.conventions import library_conventions
from dbjavagenix_tui.codegen.detect.style.layout_votes import Member, Neighbours
from dbjavagenix_tui.codegen.detect.style.model import Learned
from dbjavagenix_tui.codegen.flavors.interface import HandWrittenDao
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.java.elements import Element
from dbjavagenix_tui.java.scopes import class_of, lineage, qualified


def library_parents(owner: Element) -> list[str]:
    """What it inherits from, directly or not, that is not in the project's sources."""
    return [
        qualified(parent.text, each)
        for each in lineage(owner)
        for parent in each.supertypes
        if not class_of(parent.text, each)
    ]


def learn_flavor(near: Neighbours, flavor: Flavor) -> Learned | None:
    """None too where `flavor` is not the detected one, since the user then chose it."""

    has_xml = bool(near.mappers)
    most_have_xml = len(near.mappers) * 2 >= len(near.members(Role.DAO))
    xml_is_usual = most_have_xml or (FLAVORS[flavor].xml and has_xml)

    def shown(dao: Member) -> Flavor | None:
        entity = dao.feature.classes.get(Role.ENTITY)
        marks, parents = entity.annotations if entity else (), library_parents(dao.java)
        signs = HandWrittenDao(dao.source.annotations, marks, parents, has_xml, xml_is_usual)
        return next((each for each, rules in FLAVORS.items() if rules.is_like(signs)), None)

    found = near.poll(shown, Role.DAO)
    is_detected = flavor == library_conventions(near.project)["flavor"].value
    if not is_detected or not found or found.value is flavor or found.votes * 4 < found.total * 3:
        return None
    text = f"The nearest code uses {found.value}"
    return Learned("style:flavor", text, found.evidence("DAOs"), {"flavor": found.value.value})


def learn_libraries(near: Neighbours) -> Iterator[Learned]:
    detected = library_conventions(near.project)
    lombok = near.poll(_uses_lombok, Role.ENTITY, *DTOS)
    if lombok and lombok.value != detected["lombok"].value:
        text = f"Classes are written {'with' if lombok.value else 'without'} Lombok"
        evidence = lombok.evidence("entities and DTOs")
        yield Learned("style:lombok", text, evidence, {"lombok": lombok.value})
    mapstruct = near.poll(lambda each: "MapStruct" in each.source.annotations, Role.CONVERTER)
    if mapstruct and mapstruct.value != detected["mapstruct"].value:
        text = f"Converters are written {'with' if mapstruct.value else 'without'} MapStruct"
        evidence = mapstruct.evidence("converters")
        yield Learned("style:mapstruct", text, evidence, {"mapstruct": mapstruct.value})
    elif not mapstruct and detected["mapstruct"].value:
        types = near.project.types
        if not any("MapStruct" in each.annotations for each in types):
            text, evidence = "MapStruct is not used", f"0 of {len(types)} classes"
            yield Learned("style:mapstruct", text, evidence, {"mapstruct": False})
    records = near.poll(lambda each: each.java.kind == "record_declaration", *DTOS)
    if records and not records.value:
        text = "DTOs are classes, not records"
        yield Learned("style:records", text, records.evidence("DTOs"), {"records": False})


def _uses_lombok(member: Member) -> bool | None:
    if member.java.kind == "record_declaration":
        return None
    return any(each.startswith("lombok.") for each in member.java.file.imports)
