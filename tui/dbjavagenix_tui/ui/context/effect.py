"""What a choice changes in the generated code, as a short difference."""

from collections.abc import Callable, Iterator
from pathlib import PurePosixPath

from textual.content import Content

from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui.widgets.highlight import highlight
from dbjavagenix_tui.ui.widgets.listing import SIGNS
from dbjavagenix_tui.ui.widgets.styled_text import (
    BAD,
    BLANK,
    GOOD,
    HEADING,
    MUTED,
    clean,
    fit,
    line,
    wrapped,
)
from dbjavagenix_tui.workflow.explain.effects import Effect, FileEffect

_MOST_LINES = 400

_Code = tuple[str, Content]
"""A sign and a coloured line."""


def effect_summary(effect: Effect) -> Content:
    if not effect.files:
        return BLANK
    signs = [each.sign for file in effect.files for hunk in file.hunks for each in hunk]
    added, removed = (f"+{signs.count('+')}", GOOD), (f"-{signs.count('-')}", BAD)
    counts = line(added, " ", removed, " in ") if signs else BLANK
    table = f", for {effect.table}" if effect.table else ""
    return line(counts, counted(len(effect.files), "file"), table)


def effect_drawing(effect: Effect) -> Callable[[int], list[Content]]:
    """Draws an effect. The code is coloured in this call, so that a worker can do that."""
    files: list[tuple[FileEffect, list[_Code]]] = []
    for file in effect.files:
        room = _MOST_LINES - sum(len(code) for _, code in files)
        files.append((file, _code(file)[:room] if room > 0 else []))
    is_cut = sum(len(code) for _, code in files) >= _MOST_LINES

    def draw(width: int) -> list[Content]:
        lines = wrapped(_verdict(effect), width) if effect.only_moves or not files else []
        for file, code in files:
            lines.append(_title(file, width))
            lines += (part for each in code for part in _folded(each, width))
        return lines + wrapped("It is cut short here.", width, MUTED) * is_cut

    return draw


def _verdict(effect: Effect) -> str:
    if effect.files:
        return "It changes only where files go. Their text stays."
    if effect.tried < effect.total:
        return (
            f"It changes nothing in the {effect.tried} of {effect.total:,} tables that were tried."
        )
    return f"It changes nothing in the code of the ticked table{'s' * (effect.total != 1)}."


def _code(file: FileEffect) -> list[_Code]:
    """A file's changed lines without their common indent, or its two paths if it only moves."""
    if not file.hunks:
        return [("-", clean(file.before.path)), ("+", clean(file.after.path))]
    old, new = highlight(*file.before), highlight(*file.after)
    hunks = [
        [(sign, text[at]) for sign, at in hunk if at < len(text := old if sign == "-" else new)]
        for hunk in file.hunks
    ]
    texts = [each.plain for hunk in hunks for _, each in hunk if each.plain.strip()]
    indent = min((len(text) - len(text.lstrip()) for text in texts), default=0)
    return [(sign, each[indent:]) for hunk in hunks for sign, each in hunk]


def _title(file: FileEffect, width: int) -> Content:
    old, new = file.before.path, file.after.path
    names = dict.fromkeys(PurePosixPath(path).name for path in (old, new) if path)
    state = "is added" if not old else "is left out" if not new else "" if file.hunks else "moves"
    return fit(line((" → ".join(names), HEADING), " ", (state, MUTED)), width)


def _folded(code: _Code, width: int) -> Iterator[Content]:
    """Wraps a long line, since what differs is often at its end."""
    sign, text = code
    colour, tint = SIGNS[sign]
    indent = min(len(text.plain) - len(text.plain.lstrip()), width // 3)
    lead = line((sign, colour), " " * (indent + 1))
    fits = text.cell_length <= width - 2
    parts = [text[indent:]] if fits else text[indent:].wrap(width - indent - 6, overflow="fold")
    for number, part in enumerate(parts):
        drawn = fit(line(" " * (indent + 6) if number else lead, part), width)
        yield drawn.stylize_before(tint) if tint else drawn
