"""What a table's code does with other tables."""

from msgspec import Struct

from dbjavagenix_tui.codegen.java.types import JavaType


class Related(Struct, frozen=True):
    types: tuple[JavaType, ...] = ()
