"""What differs between the flavors: one record each, beside a folder of templates."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from dbjavagenix_tui.codegen.engines import Dialect
from dbjavagenix_tui.codegen.flavors import jpa, mybatis, mybatis_plus
from dbjavagenix_tui.codegen.java.types import ValueType
from dbjavagenix_tui.codegen.model import Entity, JavaType, Platform
from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.schema.model import Column

if TYPE_CHECKING:
    from dbjavagenix_tui.codegen.mapping.columns import Mapped


class FlavorTraits(Struct, frozen=True, kw_only=True):
    folders: tuple[str, ...]
    """Where its templates are, the most specific first."""
    dao_suffix: str = "Dao"
    mybatis: bool = True
    xml: bool = False
    needs_key: bool = False
    obstacle: Callable[[Dialect, str, Sequence[str]], str | None] = lambda *_: None
    """Given the names of a table and its columns, what its library cannot do with them."""
    adapt: Callable[[Platform, Column, ValueType], ValueType]
    """The type that its library needs for a column."""
    fields: Callable[[Sequence[Mapped], Sequence[str]], list[str]]
    """The names of the entity's fields, given the columns and the key."""
    annotate: Callable[[Entity, Platform, Mapping[str, JavaType]], Entity] = lambda e, *_: e


def _mybatis_plus(*folders: str, xml: bool) -> FlavorTraits:
    return FlavorTraits(
        folders=(*folders, "mybatis-plus", "mybatis"),
        xml=xml,
        obstacle=mybatis_plus.obstacle,
        adapt=mybatis.adapt,
        fields=mybatis_plus.fields,
        annotate=mybatis_plus.annotate,
    )


FLAVORS = {
    Flavor.MYBATIS: FlavorTraits(
        folders=("mybatis",), xml=True, adapt=mybatis.adapt, fields=mybatis.fields
    ),
    Flavor.MYBATIS_PLUS: _mybatis_plus(xml=False),
    Flavor.MYBATIS_PLUS_MIXED: _mybatis_plus("mybatis-plus-mixed", xml=True),
    Flavor.JPA: FlavorTraits(
        folders=("jpa",),
        dao_suffix="Repository",
        mybatis=False,
        needs_key=True,
        adapt=jpa.adapt,
        fields=lambda mapped, key: [each.name for each in mapped],
        annotate=jpa.annotate,
    ),
}
