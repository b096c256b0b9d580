"""The folder that the server was started in: paths begin there, and writes stay below it."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.windows import real_path
from dbjavagenix_tui.workflow.branches.resolution import OpenMerge, open_merge, open_with_merge
from dbjavagenix_tui.workflow.workspace import (
    Workspace,
    has_project,
    is_half_written,
    open_workspace,
    require_root,
)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = real_path(path)
        # Keeps this server's readers from opening a project that it is in the middle of writing.
        self._turn = threading.RLock()

    def holds(self, project_path: str) -> bool:
        return self._start(project_path).is_relative_to(self.path)

    def open(self, project_path: str) -> Workspace:
        with self._reading(project_path) as start:
            return open_workspace(start, recovers=False)

    def open_merge(self, project_path: str) -> OpenMerge:
        self.writable_root(project_path)
        with self._reading(project_path) as start:
            return open_merge(start, "", "", recovers=False)

    @contextmanager
    def _reading(self, project_path: str) -> Iterator[Path]:
        """Reading changes nothing, so it refuses a project that opening would have to recover."""
        start = self._start(project_path)
        with self._turn:
            if is_half_written(start):
                raise UserError(
                    "The project is half written",
                    "another run is writing to it, or was stopped while it did.",
                    "Try again. If it stays so, codegen_undo recovers that write.",
                    Kind.ATTENTION,
                )
            yield start

    def open_if_any(self, project_path: str) -> Workspace | None:
        """None where no project was named and the server was not started in one."""
        if not (project_path or has_project(self.path)):
            return None
        with self._reading(project_path) as start:  # To resolve a merge takes a connection.
            return open_with_merge(start, "", "", recovers=False)[0]

    def open_if_readable(self, project_path: str) -> Workspace | None:
        """For work on the database alone, which a broken project must not hold up."""
        try:
            return self.open_if_any(project_path)
        except UserError:
            return None

    def writable_root(self, project_path: str) -> Path:
        root = require_root(self._start(project_path))
        if not root.is_relative_to(self.path):
            raise UserError(
                "Nothing may be written there",
                f"the project's root is {root}, and this server writes only below {self.path}.",
                f"To allow it, the user can start the server with `--project {root}`.",
            )
        return root

    def open_to_write(self, project_path: str) -> Workspace:
        """As `open`, for a project that this server may write into."""
        self.writable_root(project_path)
        return self.open(project_path)

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._turn:
            yield

    def _start(self, project_path: str) -> Path:
        start = self.path / os.path.expanduser(project_path)
        if not os.path.isdir(start):
            raise UserError(
                "No such folder",
                f"{start} is not a folder.",
                f"Give project_path in full, or relative to {self.path}.",
            )
        return real_path(start)
