"""The theme that the app starts with. Any of Textual's can take its place."""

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
