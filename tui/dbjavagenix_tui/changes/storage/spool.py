"""Keeps the texts of a very large run in a temporary file, and reads each back when it is used."""

import tempfile
import threading
import weakref
from typing import Any

from msgspec import Struct, structs

from dbjavagenix_tui.changes.model import Change, Output
from dbjavagenix_tui.errors import UserError

_TEXTS = ("disk", "base", "generated", "result")


class Spool:
    """A temporary file, which is removed once no text refers to it."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._turn = threading.Lock()
        weakref.finalize(self, self._file.close)

    def add(self, text: str) -> "Spooled":
        data = text.encode()
        with self._turn:
            start = self._file.seek(0, 2)
            try:
                while data:
                    data = data[self._file.write(data) :]
            except OSError as error:
                fix = "Free some space there, or name another folder in TMPDIR."
                title = f"Cannot write in {tempfile.gettempdir()}"
                raise UserError(title, f"{error.strerror}.", fix) from error
            return Spooled(self, start, self._file.tell() - start)

    def read(self, start: int, size: int) -> bytes:
        with self._turn:
            self._file.seek(start)
            return self._file.read(size)


class Spooled:
    """`str` gives the text, and `bytes` its UTF-8."""

    __slots__ = ("_size", "_spool", "_start")

    def __init__(self, spool: Spool, start: int, size: int) -> None:
        self._spool, self._start, self._size = spool, start, size

    def __bytes__(self) -> bytes:
        return self._spool.read(self._start, self._size)

    def __str__(self) -> str:
        return bytes(self).decode()


def _read_back(field: Any) -> Any:
    """A property that gives a field's text, also where the field holds a Spooled."""

    def text(record: Struct) -> str | None:
        held = field.__get__(record)
        return None if held is None else str(held)

    return property(text)


class SpooledOutput(Output, frozen=True):
    text = _read_back(vars(Output)["text"])


class SpooledChange(Change, frozen=True):
    disk, base, generated, result = (_read_back(vars(Change)[name]) for name in _TEXTS)


def held(record: Output | Change, name: str) -> str | Spooled | None:
    """A field as it is stored, without reading a spooled text into memory."""
    kind = Output if isinstance(record, Output) else Change
    found: str | Spooled | None = vars(kind)[name].__get__(record)
    return found


def spooled_like(output: Output, change: Change) -> Change:
    """If the output is spooled, so is each text of the change that is the same."""
    if not isinstance(output, SpooledOutput):
        return change
    text, fields = output.text, structs.asdict(change)
    same = (name for name in _TEXTS if fields[name] == text)
    return SpooledChange(**fields | dict.fromkeys(same, held(output, "text")))
