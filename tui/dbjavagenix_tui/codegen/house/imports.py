"""Keeps a file's imports to those that it uses, in the order and the groups that it has."""

import re
from collections.abc import Iterable

from dbjavagenix_tui.java.syntax import code_only

_IMPORT = re.compile(r"^import\s+(static\s+)?([^;\n]+);[^\n]*\n", re.MULTILINE)
_PACKAGE = re.compile(r"^package\s+([^;\n]+);[^\n]*\n", re.MULTILINE)


def with_imports(text: str, wanted: Iterable[str] = ()) -> str:
    """Also imports those of `wanted` that it uses. It works on a template too."""
    package = _PACKAGE.search(text)
    body = _IMPORT.sub("", text)
    code = code_only(body.encode()).decode() + " ".join(
        re.findall(r"@(?:link|see|throws) +\S+", body)
    )
    seen = set()

    def is_used(name: str) -> bool:
        home, _, last = re.sub(
            "\x01[^\x02]*\x02", lambda m: m[0].replace(".", "\0"), name
        ).rpartition(".")
        home, last = home.replace("\0", "."), last.replace("\0", ".")
        is_new = (name if last == "*" else last) not in seen
        seen.add(name if last == "*" else last)
        is_named = last == "*" or re.search(rf"(?<![\w.]){re.escape(last)}(?!\w)", code)
        return (
            is_new and bool(is_named) and home not in ("java.lang", package[1] if package else "")
        )

    text = _IMPORT.sub(
        lambda found: (
            found[0] if is_used(found[2]) or (found[1] and _is_called(found[2], code)) else ""
        ),
        text,
    )
    for name in sorted(wanted):
        if f"import {name.rpartition('.')[0]}.*;" not in text and is_used(name):
            text = _added(text, name)
    ends = [each.end() for each in (*_PACKAGE.finditer(text), *_IMPORT.finditer(text))]
    end = max(ends, default=0)
    end += len(text[end:]) - len(text[end:].lstrip("\n"))
    return re.sub(r"\n{3,}", "\n\n", text[:end]) + text[end:]


def _is_called(name: str, code: str) -> bool:
    """Several classes may each give a static method of one name."""
    return f"{name.rpartition('.')[2]}(" in code and name.rpartition(".")[2][:1].islower()


def _added(text: str, name: str) -> str:
    plain = [each for each in _IMPORT.finditer(text) if not each[1]]
    alike = [each for each in plain if each[2].partition(".")[0] == name.partition(".")[0]] or plain
    later = next((each for each in alike if each[2] > name), None)
    if alike:
        at = later.start() if later else alike[-1].end()
        return f"{text[:at]}import {name};\n{text[at:]}"
    at = package.end() if (package := _PACKAGE.search(text)) else 0
    return f"{text[:at]}\nimport {name};\n{text[at:]}"
