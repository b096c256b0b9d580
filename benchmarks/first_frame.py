"""The CPU that the UI uses up to its first frame, against a Textual app of one widget.

Each is a whole process on a pseudo-terminal, stopped as soon as the frame's text arrives.
A first round, which is not counted, compiles the bytecode as an installation does.
"""

import os
import pty
import statistics
import subprocess
import sys
import tempfile
import termios
from pathlib import Path

from dbjavagenix_tui.workflow.starting import open_demo

_RUNS = 9
_ONE_WIDGET = """
from textual.app import App
from textual.widgets import Static

class One(App):
    def compose(self):
        yield Static("One widget")

One().run()
"""
_OURS = ("-m", "dbjavagenix_tui")
_CASES = {
    "A Textual app of one widget": (("-c", _ONE_WIDGET), b"One widget"),
    "dbjavagenix-tui, first frame": (_OURS, b"Databases"),
    "dbjavagenix-tui, project read and databases listed": (_OURS, b"demo.db"),
}


def _cpu_until(arguments, text, folder):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    process = subprocess.Popen(
        [sys.executable, *arguments],
        cwd=folder,
        env={
            **os.environ,
            "TERM": "xterm-256color",
            "XDG_CONFIG_HOME": str(folder / "config"),
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(folder.parent / "bytecode"),
        },
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
    )
    os.close(theirs)
    seen = b""
    try:
        while text not in seen:
            if not (more := os.read(ours, 65536)):
                raise SystemExit(f"It ended without showing {text}: {seen[-2000:]}")
            seen += more
    finally:
        process.kill()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        os.close(ours)
    return usage.ru_utime + usage.ru_stime


def main():
    with tempfile.TemporaryDirectory() as folder:
        root = open_demo(Path(folder))
        _, *runs = [[_cpu_until(*c, root) for c in _CASES.values()] for _ in range(1 + _RUNS)]
    medians = [statistics.median(each) for each in zip(*runs, strict=True)]
    print(f"| Median of {_RUNS} runs, in turn | CPU | Ratio |\n|---|--:|--:|")
    for name, seconds in zip(_CASES, medians, strict=True):
        print(f"| {name} | {seconds * 1000:.0f} ms | {seconds / medians[0]:.2f} |")


if __name__ == "__main__":
    main()
