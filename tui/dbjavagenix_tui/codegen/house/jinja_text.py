"""Step 5: writes a template's text.

Until then, tags stand between control characters, so that no Java or SQL is taken for one.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

_TAG = re.compile("(\x01[^\x02]*\x02|\x03[^\x04]*\x04)")


def value(expression: str) -> str:
    return f"\x01{expression}\x02"


def tag(statement: str) -> str:
    return f"\x03{statement}\x04"


def has_value(text: str) -> bool:
    return "\x01" in text


def outside_tags(text: str, change: Callable[[str], str]) -> str:
    return "".join(part if at % 2 else change(part) for at, part in enumerate(_TAG.split(text)))


def without_tags(text: str) -> str:
    return _TAG.sub("\x00", text)


def inside(opening: str, text: str, *, lines: bool = False) -> str:
    """A loop or a condition around a text. With `lines`, each tag has a line of its own."""
    if not opening:
        return text
    start = "\n" * lines
    return start + tag(opening) + text + start + tag(f"end{opening.split()[0]}")


def loop(over: str, test: str = "") -> str:
    return f"for p in {over}" + f" if {test}" * bool(test)


def if_has(*columns: str) -> str:
    return "if " + " and ".join(f'"{each.lower()}" in has' for each in columns) if columns else ""


def by_kind(forms: dict[str, str], *, lines: bool = False) -> str:
    """Chooses a column's form. The one under the empty name is for all other kinds."""
    start, usual = "\n" * lines, forms.get("", "")
    cases = [(kind, form) for kind, form in forms.items() if kind and form != usual]
    if not cases:
        return usual
    text = "".join(
        start + tag(f'{"elif" if at else "if"} p.kind == "{kind}"') + form
        for at, (kind, form) in enumerate(cases)
    )
    return text + (start + tag("else") + usual if usual else "") + start + tag("endif")


class Item(NamedTuple):
    text: str
    opening: str = ""
    """The loop or the condition around it."""


def separated(items: Sequence[Item], separator: str) -> str:
    """A list that has the right commas however many of its items a table gets."""
    fixed = next((at for at, each in enumerate(items) if not each.opening), None)
    if fixed is not None:
        before = (inside(each.opening, each.text + separator) for each in items[:fixed])
        after = (inside(each.opening, separator + each.text) for each in items[fixed + 1 :])
        return "".join((*before, items[fixed].text, *after))
    if len(items) == 1:
        more = inside("if not loop.last", separator) * items[0].opening.startswith("for")
        return inside(items[0].opening, items[0].text + more)
    escaped = separator.encode("unicode_escape").decode().replace('"', '\\"')
    start = tag(f'set comma = joiner("{escaped}")') if items else ""
    return start + "".join(inside(each.opening, value("comma()") + each.text) for each in items)


def as_jinja(text: str) -> str:
    parts = _TAG.split(text)
    done = []
    for at, part in enumerate(parts):
        if at % 2 == 0:
            done.append(re.sub(r"\{(?=[{%#])", '{{ "{" }}', part))
            continue
        before, after, inner = parts[at - 1], parts[at + 1], part[1:-1]
        starts_line = bool(re.search(r"\n[ \t]*\Z", before))
        # Jinja would read `#{` before a tag as the start of that tag.
        opening = "-" if before.endswith("{") else ""
        if part[0] == "\x01":
            done.append(f"{' ' * bool(opening)}{{{{{opening} {inner} }}}}")
        elif starts_line and after.startswith("\n"):
            done.append(f"{{% {inner} %}}")
        else:
            # Jinja drops the indent before a tag, and the line break after it.
            first = opening or "+" * (starts_line and not before.endswith("\n"))
            done.append(
                f"{' ' * bool(opening)}{{%{first} {inner} {'+' * after.startswith(chr(10))}%}}"
            )
    return "".join(done)


def as_pattern(text: str) -> str:
    """For a path or a route, which has names but no other tags."""
    return text.replace("\x01", "{{ ").replace("\x02", " }}")
