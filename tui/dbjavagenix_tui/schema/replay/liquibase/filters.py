"""Whether a change set, a property or a change is for this engine, its contexts and labels."""

import re
from collections.abc import Collection

from dbjavagenix_tui.schema.replay.liquibase.formats import Node
from dbjavagenix_tui.schema.replay.log import UnclearError
from dbjavagenix_tui.schema.replay.model import SqlFiles


def applies(node: Node, files: SqlFiles) -> bool:
    settings, contexts = files.liquibase, node.get("contextFilter", "context", "contexts")
    active, labels = names_in(settings.contexts), names_in(node.get("labels"))
    # With none set, Liquibase runs every context but those that @ makes a requirement.
    in_context = not (contexts and (active or "@" in contexts)) or _holds(contexts, active)
    labelled = not (labels and settings.labels) or _holds(settings.labels, labels)
    return is_for(node.get("dbms"), files) and in_context and labelled and not node.is_on("ignore")


def is_for(dbms: str, files: SqlFiles) -> bool:
    names, own = names_in(dbms), files.product.value
    wanted = [name for name in names if not name.startswith("!")]
    if "none" in names or f"!{own}" in names:
        return "all" in names
    return not wanted or own in wanted or "all" in wanted


def names_in(text: str) -> list[str]:
    return [name.strip() for name in text.lower().split(",") if name.strip()]


def _holds(expression: str, names: Collection[str]) -> bool:
    """Of `a and !b, (c or not d)`, in which a comma is an `or`."""
    symbols = {"and": "&", "or": "|", "not": "!"}

    def symbol(found: re.Match[str]) -> str:
        return symbols.get(found[0]) or str(int(found[0].lstrip("@") in names))

    def value(found: re.Match[str]) -> str:
        return str(int(any("0" not in terms for terms in found[1].split("|") if terms)))

    text = re.sub(r"[^\s!(),]+", symbol, expression.lower()).replace(",", "|")
    text, reduced = f"({''.join(text.split())})", 1
    while reduced:
        text = re.sub(r"(!+)([01])", lambda m: str((len(m[1]) + int(m[2])) % 2), text)
        text, reduced = re.subn(r"\(([01&|]*)\)", value, text)
    if text not in ("0", "1"):
        raise UnclearError(f"`{expression}` is not understood")
    return text == "1"
