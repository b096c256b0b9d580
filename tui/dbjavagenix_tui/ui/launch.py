"""Runs the terminal UI, and leaves a summary in the shell."""

import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from dbjavagenix_tui.text import printable
from dbjavagenix_tui.ui.session import Session


def shorten_pauses() -> None:
    """Keeps a busy worker, and the collector's passes over a large schema, from delaying a key."""
    sys.setswitchinterval(0.001)
    gc.freeze()  # What the imports made lives to the end.
    gc.set_threshold(5_000, 2, 100_000)


def run(
    start: Path,
    *,
    url: str = "",
    profile: str = "",
    module: str = "",
    target: str = "",
    schemas: Sequence[str] = (),
    sql: Sequence[str] = (),
    engine: str = "",
) -> None:
    # Textual reads these as it is imported. The kitty keyboard protocol loses Chinese input in
    # some terminals, and at 60 frames a second an answer waits up to 17 ms for its frame.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    os.environ.setdefault("TEXTUAL_FPS", "500")
    from dbjavagenix_tui.ui.app import GeneratorApp

    shorten_pauses()
    session = Session(
        start, url, profile, module, target, tuple(schemas), sql=tuple(sql), engine=engine
    )
    app = GeneratorApp(session)
    app.run()
    print(printable("\n".join(session.summary) or "Nothing was written."))
    if app.return_code:
        raise SystemExit(app.return_code)
