"""The one table of keys. Bindings, footer, help, command palette and docs are made from it."""

from typing import NamedTuple

from textual.binding import Binding, BindingType


class Key(NamedTuple):
    keys: str
    """Textual's names, with commas between them. The footer shows the first."""
    action: str
    label: str
    help: str

    @property
    def names(self) -> list[str]:
        return [_SPELLINGS.get(key, key) for key in self.keys.split(",") if key]


_SPELLINGS = {
    "escape": "esc",
    "slash": "/",
    "question_mark": "?",
    "colon": ":",
    "plus": "+",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "pageup": "pgup",
    "pagedown": "pgdn",
}

MOVING = (
    Key("down,j", "move(1)", "Down", "Move down"),
    Key("up,k", "move(-1)", "Up", "Move up"),
    Key("right,l", "sideways(1)", "Right", "Scroll right, or take the next choice or cell"),
    Key("left,h", "sideways(-1)", "Left", "Scroll left, or take the previous choice or cell"),
    Key("pagedown", "page(1)", "Page down", "Move down a page"),
    Key("pageup", "page(-1)", "Page up", "Move up a page"),
    Key("home,g", "edge(-1)", "Top", "Go to the top"),
    Key("end,G", "edge(1)", "Bottom", "Go to the bottom"),
    Key("tab", "pane(1)", "Pane", "Go to the next pane"),
    Key("shift+tab", "pane(-1)", "Pane", "Go to the previous pane"),
    Key("J", "peek(1)", "Scroll", "Scroll the detail pane down without leaving the list"),
    Key("K", "peek(-1)", "Scroll", "Scroll the detail pane up without leaving the list"),
)

TYPING = (
    Key("enter", "finish_typing", "Accept", "Finish editing the field"),
    Key("tab", "next_field", "Next field", "Finish editing, and in a form go to the next field"),
    Key("escape", "cancel_typing", "Cancel", "Leave the field as it was; clear a filter"),
    Key("down", "move_typing(1)", "Down", "Leave the field as it was; in a filter, move down"),
    Key("up", "move_typing(-1)", "Cancel", "Leave the field as it was; in a filter, move up"),
    Key("backspace", "erase", "Erase", "Erase a character, or leave an empty filter"),
)

_BACK = Key("backspace,escape", "back", "Back", "Go back, keeping every choice")
_HELP = Key("question_mark", "help", "Help", "Show the keys of this screen")
_CANCEL = Key("ctrl+c", "interrupt", "Cancel", "Cancel what is running or open, or else quit")
_RESET = Key("d", "delete", "Reset", "Drop your choice for this row, back to the default")
_COPY = Key("c", "copy", "Copy", "Copy the text to the clipboard")
_VIEWS = (
    Key("v,right_square_bracket", "view(1)", "View", "Show the pane's next view"),
    Key("left_square_bracket", "view(-1)", "View", "Show the pane's previous view"),
)
_ZOOM = Key("z", "zoom", "Zoom", "Give the detail pane the full width, or take it back")

EVERYWHERE = (
    _BACK,
    Key("1", "step(1)", "Connect", "Go to Connect"),
    Key("2", "step(2)", "Tables", "Go to Tables"),
    Key("3", "step(3)", "Context", "Go to Context"),
    Key("4", "step(4)", "Preview", "Go to Preview"),
    Key("5", "step(5)", "Write", "Go to Write"),
    _HELP,
    Key("colon,ctrl+p", "palette", "Commands", "Find a command, an option or a table"),
    Key("T", "theme", "Theme", "Choose a theme, which is remembered"),
    Key("q", "quit", "Quit", "Quit"),
    _CANCEL,
)

CONNECT = (
    Key("enter,space", "accept", "Connect", "Connect to this database, or do what the row says"),
    Key("plus", "add", "Add", "Add a connection: paste a URL or fill in the fields"),
    Key("e", "edit", "Edit", "Edit a saved connection, or a copy of one that was found"),
    Key("d", "delete", "Delete", "Delete a saved connection"),
    Key("D", "browse", "Database", "Choose another database of this server, or its schemas"),
    Key("r", "reload", "Reload", "Read the project again"),
)

TABLES = (
    Key("enter", "accept", "Next", "Go on to Context"),
    Key("space", "change", "Tick", "Tick or untick the table"),
    Key("a", "tick_all", "All", "Tick or untick all tables that are shown"),
    Key("i", "invert", "Invert", "Invert the ticks of the tables that are shown"),
    Key("p", "tick_prefix", "Prefix", "Tick or untick all tables with this table's prefix"),
    Key("f", "tick_parents", "Follow", "Follow foreign keys: tick what the ticked tables refer to"),
    Key("slash", "filter", "Filter", "Filter by name or comment, or by a glob such as sys_*"),
    *_VIEWS,
    _ZOOM,
    Key("e", "edit", "Edit", "Edit the table's names and columns, or the relations in view"),
    Key("x", "export", "Export", "Export the ticked tables as a Mermaid ER diagram"),
    Key("r", "reload", "Reload", "Read the tables again; in the Rows view, this table's rows"),
)

CONTEXT = (
    Key("enter", "accept", "Next", "Go on to Preview"),
    Key("space", "change", "Change", "Tick, cycle or edit the row; open or close a section"),
    _RESET,
    Key("e", "edit", "Edit tables", "Edit a table's class, route, key and columns"),
    Key("slash", "filter", "Filter", "Filter the options and tables"),
    _ZOOM,
    Key("r", "reload", "Reload", "Read the project again, and validate it"),
)

PREVIEW = (
    Key("enter", "accept", "Next", "Go on to Write"),
    Key("space", "change", "Tick", "Tick or untick the file, or the group's files"),
    Key("a", "tick_all", "All", "Tick or untick all files that are shown"),
    *_VIEWS,
    _ZOOM,
    Key("n", "jump(1)", "Jump", "Go to the next change, or the next match of a search"),
    Key("N", "jump(-1)", "Previous", "Go to the previous change or match"),
    Key("slash", "filter", "Filter", "Filter the files; in the file's pane, search its text"),
    Key("s", "status", "Status", "Show only the files of one status"),
    Key("F", "folders", "Folders", "Group the files by folder or by table"),
    Key("m", "keep_mine", "Keep mine", "Settle a conflict or a foreign file with your text"),
    Key("t", "take_generated", "Take generated", "Settle it with the generated text"),
    Key("e", "edit", "Editor", "Settle it in $EDITOR"),
    Key("f", "follow", "Follow", "Confirm that a similar file is this one, which you moved"),
    Key("o", "release", "Own", "Keep a file that is no longer generated as your own"),
    Key("w", "warnings", "Warnings", "List all warnings and findings"),
    _COPY._replace(help="Copy the file or its diff to the clipboard"),
    Key("r", "reload", "Reload", "Read the database, project and templates, and render again"),
)

WRITE = (
    Key("enter", "accept", "Write", "Write the files"),
    Key("b", "build", "Compile", "Compile with the project's own build"),
    Key("f", "format", "Format", "Run the formatter that the build checks with"),
    Key("u", "undo", "Undo", "Undo the last write"),
    _COPY._replace(help="Copy the command that starts the application"),
)

DIALOG = (_BACK._replace(keys="backspace,escape,q", label="Close", help="Close"), _HELP, _CANCEL)
READER = (Key("enter", "accept", "Close", "Close"), _COPY)
EXPORT = (*READER, Key("x", "export", "Save as", "Save the diagram as a file"))
CONFIRM = (
    Key("y", "yes", "Yes", "Do it"),
    Key("n", "no", "No", "Leave it"),
)
PICKER = (
    Key("enter", "accept", "Choose", "Choose this, or what is ticked"),
    Key("space", "change", "Tick", "Tick or untick, where several can be chosen"),
    Key("slash", "filter", "Filter", "Filter the list"),
)
FORM = (
    Key("enter", "accept", "Accept", "Accept the values"),
    Key("tab", "next_row", "Next field", "Go to the next row, ready for typing"),
    Key("space", "change", "Change", "Tick, cycle or edit the row"),
)
GRID = (
    Key("enter", "accept", "Done", "Close the grid"),
    Key("space", "change", "Change", "Tick or edit the cell"),
    _RESET._replace(help="Drop your choice for this cell, back to the default"),
)
RELATIONS = (
    Key("enter", "accept", "Done", "Close the list"),
    Key("space", "change", "Tick", "Turn the relation on or off, or choose the label"),
    Key("e", "edit", "Rename", "Change the relation's name in the API"),
    _RESET._replace(help="Drop your choice of the label"),
)


def bindings(*keys: Key) -> list[BindingType]:
    """With priority, so that the app runs each key before it looks at the next one."""
    every = (*TYPING, *keys, *MOVING)
    return [Binding(key.keys, key.action, key.help, show=False, priority=True) for key in every]
