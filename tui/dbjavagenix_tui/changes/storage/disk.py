"""Reading a project's files without ever leaving the project."""

import os
from collections.abc import Container
from pathlib import Path

from dbjavagenix_tui.changes.model import Overlay
from dbjavagenix_tui.changes.storage.busy import explained, patiently
from dbjavagenix_tui.changes.storage.line_ends import plain
from dbjavagenix_tui.changes.storage.sources import source_bytes, source_paths
from dbjavagenix_tui.charsets import UTF_8, Charsets, decode
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.windows import without_prefix

STORE = ".dbjavagenix"
BINARY = getattr(os, "O_BINARY", 0)

_CHUNK = 64 * 1024
_NOT_PLAIN = ("//", "/./", "/../", "\\", ":", "\0")

_charsets: dict[str, Charsets] = {}
_overlays: dict[str, Overlay] = {}


def declare_charsets(root: Path, charsets: Charsets) -> None:
    """From now on, each Disk of that project reads and writes Java as its build states."""
    _charsets[_real(root)] = charsets


def declare_overlay(root: Path, overlay: Overlay) -> None:
    """From now on, each Disk of that project takes its texts from the overlay first."""
    _overlays[_real(root)] = overlay


class Disk:
    """Reads a project's files. Each folder is listed once, so a missing file costs no call."""

    def __init__(self, root: Path, overlay: Overlay | None = None) -> None:
        self.root = _real(root)
        self.overlay = _overlays.get(self.root, {}) if overlay is None else overlay
        self.charsets = _charsets.get(self.root, Charsets())
        self._listings: dict[str, dict[str, bool]] = {}

    def exists(self, path: str) -> bool:
        return self._is_link(path) is not None and os.path.lexists(f"{self.root}/{path}")

    def is_link(self, path: str) -> bool:
        return bool(self._is_link(path))

    def same_file(self, path: str, other: str) -> bool:
        """Whether two spellings name one file, as they do where letter case is ignored."""
        return (
            self.exists(path)
            and self.exists(other)
            and os.path.samefile(f"{self.root}/{path}", f"{self.root}/{other}")
        )

    def size(self, path: str) -> int:
        """In bytes; 0 for a file that is missing or cannot be read."""
        try:
            return os.path.getsize(f"{self.root}/{path}")
        except OSError:
            return 0

    def read(self, path: str) -> bytes | None:
        """The bytes on disk, whatever the overlay has."""
        link = self._is_link(path)
        if link is None:
            return None
        if link:
            self._check_link(path)
        try:
            return patiently(_read, f"{self.root}/{path}")
        except FileNotFoundError:
            return None
        except OSError as error:
            why = explained(error) or (f"{error.strerror}.", "")
            raise UserError(f"Cannot read {path}", *why) from error

    def text(self, path: str, likely: str | None = None) -> str | None:
        """With LF line ends and no BOM. Returns `likely` itself if equal, which saves memory."""
        data = self.read(path)
        if (replacement := self.overlay.get(path)) and replacement.before == data:
            return replacement.text
        return self.decoded(path, data, likely)

    def decoded(self, path: str, data: bytes | None, likely: str | None = None) -> str | None:
        if data is None:
            return None
        charset = self.charsets.of(path, data)
        if likely is not None and charset == UTF_8 and data == likely.encode():
            return likely
        return plain(decode(data, path, charset))

    def sources(self, suffixes: tuple[str, ...], but: Container[str]) -> dict[str, bytes]:
        """The files with these endings that a person may have written."""
        root = Path(self.root)
        paths = (path for path in source_paths(root, suffixes) if path not in but)
        return {path: source_bytes(root, path) or b"" for path in paths}

    def _is_link(self, path: str) -> bool | None:
        """None if its folder holds no such name, in any letter case."""
        folder, _, name = path.rpartition("/")
        return self._listing(folder).get(name.casefold())

    def _listing(self, folder: str) -> dict[str, bool]:
        if folder not in self._listings:
            if folder and self._is_link(folder):
                self._check_link(folder)
            listing: dict[str, bool] = {}
            try:
                with patiently(os.scandir, f"{self.root}/{folder}") as entries:
                    for entry in entries:
                        name = entry.name.casefold()
                        listing[name] = entry.is_symlink() or listing.get(name, False)
            except FileNotFoundError:
                pass
            except OSError as error:
                raise UserError(
                    f"Cannot read {folder or self.root}", f"{error.strerror}."
                ) from error
            self._listings[folder] = listing
        return self._listings[folder]

    def _check_link(self, path: str) -> None:
        target = Path(_real(f"{self.root}/{path}"))
        if not target.is_relative_to(self.root) or _is_reserved(
            target.relative_to(self.root).as_posix()
        ):
            raise UserError(
                f"Cannot use {path}",
                f"it is a symbolic link to {target}, outside the project's own files.",
                "Put a real file or folder in its place.",
            )


def _real(path: Path | str) -> str:
    return without_prefix(os.path.realpath(path))


def _read(path: str) -> bytes:
    """Takes half the system calls of `open`, which adds up over thousands of small files."""
    descriptor = os.open(path, os.O_RDONLY | BINARY)
    try:
        chunks = [os.read(descriptor, _CHUNK)]
        while len(chunks[-1]) == _CHUNK:
            chunks.append(os.read(descriptor, _CHUNK))
        return b"".join(chunks)
    finally:
        os.close(descriptor)


def check_path(path: str, *, allow_store: bool = False) -> None:
    """Refuses a path that is spelled so as to leave the project's own files."""
    if any(map(f"/{path}/".__contains__, _NOT_PLAIN)):
        cause = "it is not a plain path inside the project."
    elif _is_reserved(path.removeprefix(f"{STORE}/") if allow_store else path):
        cause = f"the folders .git and {STORE} are not for generated files."
    else:
        return
    raise UserError(
        f"Cannot write {path}", cause, "Give a path relative to the project, such as src/A.java."
    )


def _is_reserved(path: str) -> bool:
    padded = f"/{path.casefold()}/"
    return "/.git/" in padded or f"/{STORE}/" in padded


def changed_meanwhile(path: str) -> UserError:
    return UserError(
        "Nothing was written",
        f"{path} has changed since the preview was made.",
        "Preview again, or run the command again.",
        Kind.ATTENTION,
    )
