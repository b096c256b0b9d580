"""Learns the annotations of controllers and their methods: guards, logs and API docs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from dbjavagenix_tui.codegen.detect.style.own_words import STEM, OwnWords, commonest, shared_pattern
from dbjavagenix_tui.codegen.detect.style.snippets import or_none
from dbjavagenix_tui.java.elements import Element
from dbjavagenix_tui.java.scopes import qualified
from dbjavagenix_tui.java.syntax import simple_name

_GUARD = re.compile(
    r"Secured|Requires[A-Z]\w*|SaCheck\w+|DenyAll"
    r"|\w*(Auth(?!or$)|Permission|Perms?$|Role|Privilege|Login|AdminOnly|IsAdmin|Access$)\w*"
)
_NO_GUARD = re.compile(r"Log(?!in)|Cache|Lock|Limit|Idempotent|^Data(Permission|Scope)")
# What opens an endpoint to everyone is decided for each one, so it is never copied.
_OPENS = re.compile(
    r"Anonymous|PermitAll|Ignore|^(No|Skip|Pass|Without|Public)[A-Z]?.*(Auth|Login)"
)
_WRITTEN_BY_US = re.compile(
    r"\w*Mapping|(Rest)?Controller|ResponseBody|Override|SuppressWarnings|Deprecated|Generated"
    r"|\w+ArgsConstructor|Slf4j|Log4j2?|SneakyThrows|Tags?|Operation|Parameters?|Hidden"
    r"|Api(Operation\w*|Responses?|Implicit\w+|Support|Sort)?"
)
_PERMISSION = re.compile(r"""["'][\w-]+(:[\w*-]+)+["']""", re.ASCII)
_BY_ROLE = re.compile(r"has(Any)?Role|ROLE_|Roles?(Allowed)?\(|is\w*Authenticated")
_STRING = re.compile(r'("(?:[^"\\]|\\.)*")')
_OTHER = r"""['"][\w-]+(?::[\w*-]+)+['"]"""
_OTHER_PERMISSIONS = re.compile(
    rf"\s*,\s*{_OTHER}|{_OTHER}\s*,\s*|\s+(?:or|\|\|)\s+[@\w.]+\({_OTHER}\)"
)
_TITLE = '"\0"'


class Annotated(NamedTuple):
    """An annotation in one feature."""

    annotation: Element
    own: OwnWords


def name_of_annotation(annotation: Element) -> str:
    return simple_name(annotation.name)


def is_guard(annotation: Element) -> bool:
    name = name_of_annotation(annotation)
    if _NO_GUARD.search(name) or _OPENS.search(name) or _WRITTEN_BY_US.fullmatch(name):
        return False
    return bool(_GUARD.fullmatch(name) or _PERMISSION.search(annotation.text))


def guards_of(element: Element) -> list[Element]:
    return list(filter(is_guard, element.annotations))


def others_of(element: Element) -> list[Element]:
    """Its annotations that are no guards and that the generator does not write by itself."""
    return [
        each
        for each in element.annotations
        if not is_guard(each)
        and not _WRITTEN_BY_US.fullmatch(name := name_of_annotation(each))
        and not _OPENS.search(name)
        and not qualified(each.name, each).startswith(("io.swagger.", "lombok."))
    ]


def usual(examples: Sequence[Sequence[Annotated]]) -> Iterator[list[Annotated]]:
    """The uses of each annotation that most examples have. The first example decides a tie."""
    uses: dict[str, list[Annotated]] = {}
    for annotations in examples:
        for name, each in {name_of_annotation(a.annotation): a for a in annotations}.items():
            uses.setdefault(name, []).append(each)
    for found in uses.values():
        if (len(found) * 2, found[0] in examples[0]) > (len(examples), False):
            yield found


def pattern_of(uses: Sequence[Annotated]) -> str | None:
    """The annotation for any feature. None if the uses have no pattern in common."""
    guards = is_guard(uses[0].annotation)
    readable = [(use, found) for use in uses if (found := _patterns(use, guards))]
    if len(readable) * 2 < len(uses):
        return None
    pattern, count = shared_pattern([patterns for _, patterns in readable])
    named = [found for _, patterns in readable if (found := list(filter(STEM.search, patterns)))]
    if named and count * 2 <= len(uses):
        pattern, count = shared_pattern(named)
    if not STEM.search(pattern) and not _BY_ROLE.search(pattern):
        names_permission = guards and _PERMISSION.search(pattern)
        if count * 2 <= len(uses) or (count == 1 and names_permission):
            return None
    sharing = [use for use, patterns in readable if pattern in patterns]
    for place, text in enumerate(_STRING.findall(pattern)):
        if text == _TITLE:
            pattern = pattern.replace(_TITLE, f'"{_title(sharing, place)}"', 1)
    return pattern


def _source(use: Annotated) -> str:
    """With a sum of literals as one literal."""
    return re.sub(r'(?<!\\)" \+ "', "", or_none(use.annotation) or "")


def _patterns(use: Annotated, guards: bool) -> list[str]:
    source = _source(use)
    parts = _STRING.split(source)
    code, strings = "".join(parts[::2]).partition("(")[2], parts[1::2]
    names = re.findall(r"\b[A-Z]\w*", code)
    names += re.findall(r"@\w+|T\([\w.]+\)", "".join(strings))
    # `#id` names a parameter of the example's method.
    if not source or any(map(use.own.are_in, names)) or re.search(r"#[a-z]", "".join(strings)):
        return []
    if not guards:
        strings = [_TITLE if _is_title(each, use.own) else each for each in strings]

    def with_strings(texts: Sequence[str]) -> str:
        return "".join(code + text for code, text in zip(parts[::2], [*texts, ""], strict=True))

    literal = with_strings(strings)
    patterns = [with_strings(each.split("\n")) for each in use.own.patterns("\n".join(strings))]
    if guards and _BY_ROLE.search(source) and not _PERMISSION.search(source):
        return [literal]
    if guards:
        patterns = [
            _OTHER_PERMISSIONS.sub("", each) if re.search(r"\}:|:\{", each) else each
            for each in patterns
        ]
    return [*patterns, literal]


def _is_title(literal: str, own: OwnWords) -> bool:
    is_prose = not literal.isascii() or re.fullmatch(r'"([A-Z][a-z]+|\w+( \w+)+)"', literal)
    return bool(is_prose) and not own.patterns(literal)


def _title(uses: Sequence[Annotated], place: int) -> str:
    """The words that most titles start and end with, around `{comment}`."""
    titles: list[str] = [_STRING.findall(_source(each))[place][1:-1] for each in uses]
    title, count = commonest(titles)
    if count > 1 and count * 2 > len(titles):
        return title
    if len(titles) == 1:
        return _lone_title(title, uses[0].annotation)
    tokens = [re.findall(r"\\.|[A-Za-z0-9]+|.", each) for each in dict.fromkeys(titles)]
    start = _shared_start(tokens)
    rests = [each[len(start) :][::-1] for each in tokens if each[: len(start)] == start]
    return "".join((*start, "{comment}", *reversed(_shared_start(rests))))


def _shared_start(titles: Sequence[list[str]]) -> list[str]:
    starts = Counter(tuple(each[:length]) for each in titles for length in range(1, len(each)))
    most = max(starts.values(), default=0)
    if most < 2 or most * 3 < len(titles):
        return []
    shared = [list(start) for start, count in starts.items() if count * 4 > most * 3]
    return max(shared, key=len)


def _lone_title(title: str, annotation: Element) -> str:
    """What the other titles of its class have too is taken for the feature's name."""
    owner = next(each for each in annotation.ancestors() if each.is_class)
    subject = title
    for other in (each for each in owner.find("annotation") if each.name == annotation.name):
        match = SequenceMatcher(None, subject, other.text).find_longest_match()
        if match.size > 1:
            subject = subject[match.a : match.a + match.size]
    return title.replace(subject.strip(), "{comment}", 1)
