"""What the shape of a statement says: its branches, and whether it ends in a failure."""

import re

from dbjavagenix_tui.java.elements import Element

_FAILURE = re.compile(r"(?i)error|fail|bad|notfound|not_found|forbidden|denied")


def is_statement(element: Element) -> bool:
    return element.kind.endswith("_statement") or element.kind == "local_variable_declaration"


def branches(statement: Element) -> list[Element]:
    """The statements that stand directly in it."""
    if statement.kind == "if_statement":
        return list(filter(None, map(statement.child, ("consequence", "alternative"))))
    return list(filter(None, [statement.child("body")]))


def fails(statement: Element) -> bool:
    last = statement.children[-1:] if statement.kind == "block" else [statement]
    return any(
        each.kind == "throw_statement"
        or (each.kind == "return_statement" and bool(_FAILURE.search(each.text)))
        for each in last
    )
