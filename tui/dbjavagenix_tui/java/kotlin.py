"""Rewrites the top-level classes of a Kotlin file, with their annotations, as empty Java classes.

Kotlin's annotations differ from Java's only in how arguments are spelled, so Java's parser reads
the head of each class once those are rewritten.
"""

import re
from collections.abc import Iterator

_STRING_OR_COMMENT = r'"""(?s:.*?)"""|("(?:\\.|[^"\\\n])*")|//.*|/\*(?s:.*?)\*/'
# Deep enough for a container, a scan in it, that scan's filter and `arrayOf` around each.
_DEPTH = 6
_ARGUMENTS = r"\((?:[^()]|" * (_DEPTH - 1) + r"\([^()]*\)" + r")*\)" * (_DEPTH - 1)
_TYPE = rf"^((?:@[\w.]+(?:{_ARGUMENTS})?\s+)*)(?:[a-z]+ )*?(class|interface|object) (\w+)"
_TOKEN = r'"(?:\\.|[^"\\])*"|@?[\w.]+\(?|(?s:.)'


def as_java(source: str) -> str:
    code = re.sub(_STRING_OR_COMMENT, lambda found: found[1] or "", source)
    lines = re.findall(r"^(?:package|import) +[\w.`*]+", code, re.MULTILINE)
    java = "".join(f"{line.replace('`', '')};" for line in lines)
    for head, kind, name in re.findall(_TYPE, code, re.MULTILINE):
        tokens = re.findall(_TOKEN, head.replace("::class", ".class").replace("\\$", "$"))
        rewritten = "".join(_java_items(iter(tokens)))
        java += f"{rewritten} {'interface' if kind == 'interface' else 'class'} {name} {{}}"
    return java


def _java_items(tokens: Iterator[str]) -> list[str]:
    """The comma-separated items up to the closing bracket, rewritten as Java."""
    items = [""]
    for token in tokens:
        if token in (")", "]"):
            break
        if token == ",":
            items.append("")
        elif token in ("[", "arrayOf("):
            items[-1] += _array(_java_items(tokens))
        elif token == "(":
            items[-1] += f"({''.join(_java_items(tokens))})"
        elif token.endswith("("):
            items[-1] += _annotation(token.strip("@("), _java_items(tokens))
        else:
            items[-1] += token
    return [item.strip() for item in items if item.strip()]


def _annotation(name: str, arguments: list[str]) -> str:
    """Kotlin lets unnamed arguments, which make up `value`, stand beside named ones."""
    named = [each for each in arguments if re.match(r"\w+\s*=", each)]
    if unnamed := [each for each in arguments if each not in named]:
        named.append(f"value = {_array(unnamed) if len(unnamed) > 1 else unnamed[0]}")
    return f"@{name}({', '.join(named)})"


def _array(items: list[str]) -> str:
    return "{" + ", ".join(items) + "}"
