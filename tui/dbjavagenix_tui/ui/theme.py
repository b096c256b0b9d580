"""The theme that the app starts with. Any of Textual's can take its place."""

from collections.abc import Mapping

from textual.color import Color
from textual.theme import Theme

_COLOURS = {
    "primary": "#6cb2ff",
    "secondary": "#c79bff",
    "accent": "#ffab70",
    "success": "#8bdc8f",
    "warning": "#f0cf7a",
    "error": "#ff8088",
}

DEFAULT_THEME = Theme(
    name="dbjavagenix",
    foreground="#d7dceb",
    background="#131620",
    surface="#1f2433",
    panel="#2a3044",
    dark=True,
    # Textual would wash these out with white where they are used for text.
    variables={f"text-{name}": colour for name, colour in _COLOURS.items()},
    **_COLOURS,  # type: ignore[arg-type]
)

_TINTS = {
    "tint-cursor": ("primary", 0.22),
    "tint-added": ("success", 0.14),
    "tint-removed": ("error", 0.14),
    "tint-mine": ("warning", 0.14),
}


def tints(variables: Mapping[str, str], ansi: bool) -> dict[str, str]:
    """Backgrounds for rows. The terminal's own 16 colours cannot be thinned, so they get none."""
    if ansi:
        return dict.fromkeys(_TINTS, "ansi_default")
    behind = Color.parse(variables["background"])
    return {
        name: behind.blend(Color.parse(variables[colour]), share).hex
        for name, (colour, share) in _TINTS.items()
    }
