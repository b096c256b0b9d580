"""Python as a whole process on a pseudo-terminal."""

import os
import pty
import select
import subprocess
import sys
import termios
import time


class Terminal:
    def __init__(self, arguments, folder, size):
        """`folder` is a project in a scratch folder, which also gets the compiled bytecode."""
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, size[::-1])
        self._process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            env={
                **os.environ,
                "TERM": "xterm-256color",
                "COLORTERM": "truecolor",
                "XDG_CONFIG_HOME": str(folder / "config"),
                "PYTHONDONTWRITEBYTECODE": "",
                "PYTHONPYCACHEPREFIX": str(folder.parent / "bytecode"),
            },
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
        )
        os.close(theirs)

    def send(self, text):
        os.write(self._ours, text.encode())

    def until(self, text):
        """What is written up to the text."""
        seen = b""
        while text.encode() not in seen:
            if not (more := os.read(self._ours, 65536)):
                raise SystemExit(f"It ended without showing {text}: {seen[-2000:]}")
            seen += more
        return seen

    def during(self, seconds):
        """Each piece that is written in that time, with when it came."""
        started, pieces = time.perf_counter(), []
        while (left := started + seconds - time.perf_counter()) > 0:
            if select.select([self._ours], [], [], left)[0]:
                piece = os.read(self._ours, 65536)
                pieces.append((time.perf_counter() - started, piece))
        return pieces

    def stop(self):
        """The CPU time that it took."""
        self._process.kill()
        _, self._process.returncode, usage = os.wait4(self._process.pid, 0)
        os.close(self._ours)
        return usage.ru_utime + usage.ru_stime
