"""Gives a new table its own constant in a shared class, such as an error code or a permission."""

import re

from dbjavagenix_tui.codegen.model.house import StyleConstant
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.java.elements import FIELDS, parse
from dbjavagenix_tui.java.syntax import spliced

NUMBER = "decimal_integer_literal"


def with_constant(text: str, constant: StyleConstant) -> str:
    """It goes last, so that no ordinal changes, and its number is above all others."""
    owners = parse(text).types()
    owner = next(
        (each for each in owners if any(f.name == constant.after for f in each.fields)), None
    )
    if owner is None:
        cause = f"{constant.path} no longer has {constant.after}, which it is modelled on."
        raise UserError(f"Cannot add {constant.name}", cause, "Correct `after` in style.toml.")
    if any(each.name == constant.name for each in owner.fields):
        return text
    model = next(each for each in owner.fields if each.name == constant.after).declaration
    is_enum = model.kind == "enum_constant"
    members = [
        each for each in owner.members if each.kind in (("enum_constant",) if is_enum else FIELDS)
    ]
    numbers = [
        int(n)
        for each in members
        for e in each.find(NUMBER)
        if (n := e.text.replace("_", "").rstrip("lL"))
    ]
    number = max(numbers, default=0) + 1
    written = f"{number:_}" if any("_" in each.text for each in model.find(NUMBER)) else str(number)
    start = text.encode()[: model.node.start_byte].decode().rpartition("\n")[2]
    indent = re.split(r"\S", start)[0]
    line = "," * is_enum + f"\n{indent}" + constant.text.replace("{{ number }}", written)
    end = members[-1].node.end_byte
    if not is_enum and (comment := re.match(rb"[ \t]*//[^\n]*", text.encode()[end:])):
        end += comment.end()
    return spliced(text, [(end, end, line)])
