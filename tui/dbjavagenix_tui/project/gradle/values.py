"""The values that a script can name: properties, `ext`, variables and version catalogs."""

import re
from collections.abc import Iterable, Mapping

from dbjavagenix_tui.project.gradle.script import STRING, Statement, flattened

_ASSIGNMENTS = tuple(
    re.compile(pattern)
    for pattern in (
        r"""(?:\w+\.)*(?:ext|extra)(?:\.set\(|\[)['"]([\w.-]+)['"](?:\]=|,)(.*?)\)?""",
        r"(?:\w+\.)*?ext\.([\w.]+)=(.*)",
        r"(?:\w+\.)?va[lr] (\w+)(?::\w+)? by extra\((.*)\)",
        r"(?:\w+\.)?(?:def|va[lr]|String|final|const val) (\w+)(?::\w+)?=(.*)",
    )
)
_OWNER = re.compile(r"^(?:(?:rootProject|project|parent)\.)?(?:(?:ext|extra)\.)?")
_LOOKUP = re.compile(r"""(?:\w*[pP]roperty\(|(?:ext|extra|properties)\[)['"]([\w.-]+)['"][)\]]""")
_CONVERSION = re.compile(r"(?:\.(?:get|toString|toInt|toInteger|asProvider)\(\)| ?as \w+)+$")
_MAX_LENGTH = 10_000


class Values:
    def __init__(self, known: Mapping[str, str]) -> None:
        self.known = dict(known)

    def learn(self, statements: Iterable[Statement]) -> None:
        for line in flattened(statements):
            if found := next(filter(None, (each.fullmatch(line) for each in _ASSIGNMENTS)), None):
                name, code = found.groups()
                entries = re.findall(rf"""['"]?([\w.-]+)['"]?:({STRING})""", code)
                pairs = [(f"{name}.{key}", item) for key, item in entries if code[0] == "["]
                for key, item in pairs or [(name, code)]:
                    if (value := self.of(item)) is not None:
                        self.known[key] = value[:_MAX_LENGTH]

    def of(self, code: str) -> str | None:
        """Evaluates a string, number, name or concatenation. An unknown part becomes `$`."""
        terms = [self._term(term) for term in re.findall(rf"(?:{STRING}|[^+])+", code.strip())]
        if not terms or terms[0] is None:
            return None
        return "".join("$" if term is None else term for term in terms)

    def _term(self, code: str) -> str | None:
        code = _CONVERSION.sub("", code.strip())
        if re.fullmatch(STRING, code):
            if code[0] == "'":
                return code[1:-1]
            pattern = r"\$\{([^}]*)\}|\$(\w+(?:\.[A-Za-z]\w*)*)"
            return re.sub(pattern, lambda m: self._named(m[1] or m[2] or "") or "$", code[1:-1])
        if re.fullmatch(r"[\d.]+|JavaVersion\.\w+", code):
            return code
        return self._named(code)

    def _named(self, code: str) -> str | None:
        lookup = _LOOKUP.search(code)
        name = lookup[1] if lookup else _OWNER.sub("", _CONVERSION.sub("", code.strip()))
        return self.known.get(name)
