"""Turns database tables into Spring Boot code, and shows every change before writing it.

The names in `__all__` are the public API, which is imported when one of them is first used.
"""

__version__ = "0.1.0"
__all__ = [
    "Check",
    "File",
    "Plan",
    "Project",
    "Schema",
    "Suggestion",
    "UserError",
    "Written",
    "check",
    "make_plan",
    "open_project",
    "read_schema",
    "resolve",
    "undo",
    "write",
]


TYPE_CHECKING = False  # Type checkers take it as true. Importing it from `typing` takes longer.
if TYPE_CHECKING:
    from dbjavagenix_tui.api import (
        Check,
        File,
        Plan,
        Project,
        Schema,
        Suggestion,
        UserError,
        Written,
        check,
        make_plan,
        open_project,
        read_schema,
        resolve,
        undo,
        write,
    )
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from dbjavagenix_tui import api

        return getattr(api, name)

    def __dir__():
        return sorted({*globals(), *__all__})
