"""The run that the user's choices make, which the screens share."""

from threading import Lock
from typing import NamedTuple

from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.workflow.recipe.resolve import Resolved, resolve
from dbjavagenix_tui.workflow.request import Request
from dbjavagenix_tui.workflow.run import build
from dbjavagenix_tui.workflow.sources.connection import LoadedSource
from dbjavagenix_tui.workflow.workspace import Workspace


class Built(NamedTuple):
    resolved: Resolved
    context: Context


class CurrentRun:
    """The first job that asks builds the Context, and the others wait for it."""

    def __init__(self, workspace: Workspace, loaded: LoadedSource, request: Request) -> None:
        self.inputs = workspace, loaded, request
        self._turn = Lock()
        self._built: Built | None = None

    def built(self) -> Built:
        with self._turn:
            if self._built is None:
                resolved = resolve(*self.inputs)
                self._built = Built(resolved, build(resolved))
            return self._built
