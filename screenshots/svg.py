"""The app's screen as an SVG.

Textual's own export loads a font from the web and squeezes wide characters. This one puts each
word on its cell and draws the borders as lines, so it looks the same in any monospace font.
"""

import re
from collections.abc import Iterator
from html import escape

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.app import App

WIDTH, HEIGHT, MARGIN = 9, 20, 12

_FONT = "'DejaVu Sans Mono', Menlo, Consolas, 'Noto Sans Mono CJK SC', monospace"
_PIECE = re.compile(r"[!-~]+|([─━])\1*|\S")
# Paths from a cell's top left corner.
_STROKES = {
    "│": "m4.5 0v20",
    "╭": "m4.5 20v-5.5q0-4.5 4.5-4.5",
    "╮": "m4.5 20v-5.5q0-4.5-4.5-4.5",
    "╰": "m4.5 0v5.5q0 4.5 4.5 4.5",
    "╯": "m4.5 0v5.5q0 4.5-4.5 4.5",
    "├": "m4.5 0v20m0-10h4.5",
    "┃": "m4.5 0v20",
    "┏": "m4.5 20v-10h4.5",
    "┓": "m4.5 20v-10h-4.5",
    "┗": "m4.5 0v10h4.5",
    "┛": "m4.5 0v10h-4.5",
    "┷": "m0 10h9m-4.5 0v-10",
}
_HEAVY = "━┃┏┓┗┛┷"
_EIGHTHS = "▁▂▃▄▅▆▇█"


def _colours(app: App, style: Style) -> tuple[str, str]:
    theme = app.ansi_theme
    ink = style.color.get_truecolor(theme) if style.color else theme.foreground_color
    paper = style.bgcolor.get_truecolor(theme, False) if style.bgcolor else theme.background_color
    return (paper.hex, ink.hex) if style.reverse else (ink.hex, paper.hex)


def _piece(text: str, x: int, y: int, ink: str, style: Style) -> str:
    span = cell_len(text) * WIDTH
    path = f"m0 10h{span}" if text[0] in "─━" else _STROKES.get(text)
    if path:
        thick = 2.4 if text[0] in _HEAVY else 1.2
        return f'<path d="M{x} {y}{path}" fill="none" stroke="{ink}" stroke-width="{thick}"/>'
    if text in _EIGHTHS:
        tall = (_EIGHTHS.index(text) + 1) * HEIGHT / 8
        return (
            f'<rect x="{x}" y="{y + HEIGHT - tall}" width="{span}" height="{tall}" fill="{ink}"/>'
        )
    looks = ' font-weight="bold"' * bool(style.bold) + ' font-style="italic"' * bool(style.italic)
    looks += f' textLength="{span}"' * (len(text) > 1)
    return f'<text x="{x}" y="{y + 15}" fill="{ink}"{looks}>{escape(text)}</text>'


def _lines(app: App) -> Iterator[list[Segment]]:
    update = app.screen._compositor.render_update(full=True, screen_stack=app._background_screens)
    segments = (each for each in Console(width=app.size.width).render(update) if not each.control)
    return (list(Segment.simplify(each)) for each in Segment.split_lines(segments))


def picture(app: App) -> str:
    back = app.screen_stack[0].background_colors[1].hex6.lower()
    papers, inks = [], []
    for row, segments in enumerate(_lines(app)):
        x, y = MARGIN, MARGIN + row * HEIGHT
        for text, style, _ in segments:
            ink, paper = _colours(app, style or Style())
            span = cell_len(text) * WIDTH
            if paper != back and span:
                box = f'x="{x}" y="{y}" width="{span}" height="{HEIGHT}"'
                papers.append(f'<rect {box} fill="{paper}"/>')
            for found in _PIECE.finditer(text):
                left = x + cell_len(text[: found.start()]) * WIDTH
                inks.append(_piece(found[0], left, y, ink, style or Style()))
            x += span
    width, height = app.size.width * WIDTH + 2 * MARGIN, app.size.height * HEIGHT + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" font-family="{_FONT}" font-size="15">',
            f'<rect width="{width}" height="{height}" rx="10" fill="{back}"/>',
            '<g shape-rendering="crispEdges">',
            *papers,
            "</g>",
            *inks,
            "</svg>\n",
        ]
    )
