"""The last step for a Java file: its imports and its line breaks."""

import re
import string
from collections.abc import Mapping
from functools import lru_cache

from dbjavagenix_tui.codegen.java.line_breaks import wrapped
from dbjavagenix_tui.codegen.java.qualified_names import shortened

_PACKAGE = re.compile(r"^package ([\w.]+);\n", re.MULTILINE)
_IMPORTS = re.compile(r"(?:\n*+import [a-zA-Z.\w* ]++;\n)*")
_NOT_CODE = re.compile(
    rb"/\*[^*]*\*+(?:[^/*][^*]*\*+)*/|//[^\n]*"  # Comments.
    rb'|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|\'\\?.\'',
    re.DOTALL,
)
_MAY_BE_QUALIFIED = re.compile(r"\.[a-z_]\w*\.[A-Z]")
_LINK = re.compile(rb"@(?:link|linkplain|throws|see) +(\w+)")
_PUNCTUATION = string.punctuation.replace("_", "").replace("$", "").encode()
_TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))


def finish(source: str, known: Mapping[bytes, str], shorten: bool = False) -> str:
    """Keeps the imports that are used, adds those of `known` that are, and sorts them.

    With `shorten`, it also imports the classes that the code names with their packages.
    """
    package = _PACKAGE.search(source)
    if package is None:
        return source
    imports = _IMPORTS.match(source, package.end())
    assert imports is not None
    body = source[imports.end() :].strip("\n")
    stated = _stated(imports[0])
    wanted: set[str] = set()
    if shorten and _MAY_BE_QUALIFIED.search(body):
        body, wanted, words = shortened(
            body, lambda name: stated.get(name) or [known.get(name, "")], _words
        )
    else:
        words = _words(body.encode())
    wanted.update(name for word in stated.keys() & words for name in stated[word])
    wanted.update(stated.get(b"*", ()))
    wanted.update(known[word] for word in known.keys() & words if word not in stated)
    block = _import_block([name for name in wanted if name.rpartition(".")[0] != package[1]])
    return f"{source[: package.end()]}\n{block}{wrapped(body)}\n"


def names_in(text: str, names: set[bytes]) -> tuple[str, ...]:
    """Those that are words of the text, sorted."""
    found = names.intersection(text.encode().translate(_TO_SPACES).split())
    return tuple(sorted(name.decode() for name in found))


def _words(body: bytes) -> set[bytes]:
    words = set(_NOT_CODE.sub(b" ", body).translate(_TO_SPACES).split())
    words.update(_LINK.findall(body))
    return words


@lru_cache(maxsize=256)
def _stated(block: str) -> dict[bytes, list[str]]:
    """The imports by their last word."""
    stated: dict[bytes, list[str]] = {}
    for line in filter(None, block.split("\n")):
        name = line[len("import ") : -1]
        stated.setdefault(name.rpartition(".")[2].encode(), []).append(name)
    return stated


def _import_block(names: list[str]) -> str:
    names.sort()
    static = [name for name in names if name.startswith("static ")]
    groups = (static, [name for name in names if name not in static]) if static else (names,)
    return "".join(["import " + ";\nimport ".join(group) + ";\n\n" for group in groups if group])
