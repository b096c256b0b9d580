"""Compiles or formats the project with its own build. Nothing calls this unless the user asks."""

from __future__ import annotations

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct, structs

from dbjavagenix_tui import windows
from dbjavagenix_tui.changes.storage.formatting import reformatting
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.model import BuildTool, Project
from dbjavagenix_tui.text import counted, printable
from dbjavagenix_tui.workflow.build.format_checks import FormatWatch

# The wrapper, the wrapper on Windows, and the installed tool.
_TOOLS = {
    BuildTool.MAVEN: ("./mvnw", r".\mvnw.cmd", "mvn"),
    BuildTool.GRADLE: ("./gradlew", r".\gradlew.bat", "gradle"),
}
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ERRORS = (
    re.compile(r"\[ERROR\] (?P<path>.+?\.java):\[(?P<line>\d+)(,\d+)?\] (?P<message>.*)"),
    re.compile(r"\s*(?P<path>.+?\.java):(?P<line>\d+): (error|错误): (?P<message>.*)"),
)


class CompileError(Struct, frozen=True):
    path: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}"


class BuildResult(Struct, frozen=True):
    ok: bool
    cancelled: bool
    errors: tuple[CompileError, ...]
    seconds: float
    format_check: str = ""
    """The format check that failed the build, such as `spotless`."""
    misformatted: tuple[str, ...] = ()
    formatted: tuple[str, ...] = ()
    """The files of the last write that the formatter changed."""
    also_formatted: tuple[str, ...] = ()
    """The other files that it changed."""

    @property
    def format_failure(self) -> str:
        files = counted(len(self.misformatted), "file")
        where = f"in {files}" if self.misformatted else "(see the build's output)"
        return f"The format check of {self.format_check} fails {where}."

    @property
    def formatted_note(self) -> str:
        return f"The formatter changed {counted(len(self.formatted), 'file')} of the write."

    @property
    def also_formatted_note(self) -> str:
        others = counted(len(self.also_formatted), "other file")
        return f"It also changed {others}, which an undo leaves alone:"


def _tool(project: Project) -> str:
    script, batch_file, installed = _TOOLS[project.build_tool]
    wrapper = batch_file if windows.IS_WINDOWS else script
    return wrapper if (project.root / wrapper[2:]).is_file() else installed


def _gradle_task(project: Project, task: str) -> str:
    path = project.module.gradle_path
    return task if path == ":" else f"{path}:{task}"


def start_command(project: Project, profile: str = "") -> str:
    """What the user types in the project's folder to start the application."""
    tool, module = _tool(project), project.module.name
    if project.build_tool is BuildTool.GRADLE:
        chosen = [f"--args=--spring.profiles.active={profile}"] if profile else []
        return windows.in_turn([tool, _gradle_task(project, "bootRun"), *chosen])
    run = ["spring-boot:run", *([f"-Dspring-boot.run.profiles={profile}"] if profile else [])]
    if module == ".":
        return windows.in_turn([tool, *run])
    if windows.shell_word(module) != module:
        module = f":{project.module.artifact}"
    return windows.in_turn([tool, "install", "-DskipTests"], [tool, "-pl", module, *run])


def format_command(project: Project) -> str:
    """What applies the formatting that the build checks, or nothing if it checks none."""
    return f"{_tool(project)} {project.format_command}" if project.format_command else ""


class Build:
    """One compilation. `run` blocks, and `cancel` may be called from another thread."""

    _FAILURE = "Cannot compile"

    def __init__(self, project: Project) -> None:
        self._project, self._root = project, project.root
        module = project.module.name
        if project.build_tool is BuildTool.GRADLE:
            arguments = ["--console=plain", _gradle_task(project, "classes")]
        else:
            arguments = [
                "-B",
                "-ntp",
                *([] if module == "." else ["-pl", module, "-am"]),
                "compile",
            ]
        self.command = [_tool(project), *arguments]
        self._process: subprocess.Popen[str] | None = None
        self._cancelled = False

    def run(self, on_line: Callable[[str], None]) -> BuildResult:
        started = time.perf_counter()
        errors: dict[CompileError, None] = {}
        watch = FormatWatch(self._project)
        with self._start() as process:
            self._process = process
            try:
                if self._cancelled:
                    self.cancel()
                for raw in process.stdout or ():
                    line = printable(_COLOUR.sub("", raw.rstrip()))
                    on_line(line)
                    watch.read(line)
                    if error := self._compile_error(line):
                        errors[error] = None
            except BaseException:
                self.cancel()
                raise
        seconds = time.perf_counter() - started
        ok = process.returncode == 0
        if watch.check and not ok:
            # Checkstyle's findings look like the compiler's.
            return BuildResult(ok, self._cancelled, (), seconds, watch.check, watch.files)
        return BuildResult(ok, self._cancelled, tuple(errors), seconds)

    def cancel(self) -> None:
        self._cancelled = True
        process = self._process
        if process is None or process.poll() is not None:
            return
        # A wrapper script starts the JVM as its child, so the whole group has to go.
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
        else:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)

    def _start(self) -> subprocess.Popen[str]:
        tool, *arguments = self.command
        wrapper = self._root / tool
        if wrapper.is_file():
            # A wrapper that was committed from Windows has lost its executable bit.
            program = [str(wrapper)] if os.access(wrapper, os.X_OK) else ["sh", str(wrapper)]
        else:
            program = [shutil.which(tool) or tool]
        try:
            return subprocess.Popen(
                [*program, *arguments],
                cwd=self._root,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                start_new_session=True,
            )
        except OSError as error:
            raise UserError(
                self._FAILURE,
                f"{tool} did not start: {error.strerror}.",
                f"Install a JDK and {Path(tool).name}, or add the build's wrapper to the project.",
            ) from error

    def _compile_error(self, line: str) -> CompileError | None:
        found = next((match for pattern in _ERRORS if (match := pattern.match(line))), None)
        if found is None:
            return None
        path = Path(windows.plain_path(found["path"]))
        shown = path.relative_to(self._root) if path.is_relative_to(self._root) else path
        return CompileError(shown.as_posix(), int(found["line"]), found["message"])


class Formatter(Build):
    """One run of the formatter that the build checks with. The last write stays undoable."""

    _FAILURE = "Cannot format"

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        if not project.format_command:
            cause = "the build has neither spring-javaformat nor Spotless."
            raise UserError(self._FAILURE, cause, "Run the project's formatter yourself.")
        plain = ["--console=plain"] if project.build_tool is BuildTool.GRADLE else ["-B", "-ntp"]
        self.command = [_tool(project), *plain, project.format_command]

    def run(self, on_line: Callable[[str], None]) -> BuildResult:
        with reformatting(self._root) as changed:
            result = super().run(on_line)
        return structs.replace(result, formatted=changed.written, also_formatted=changed.others)
