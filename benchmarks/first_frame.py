"""The CPU that the UI uses up to its first frame, against a Textual app of one widget.

Each is a whole process on a pseudo-terminal, stopped as soon as the frame's text arrives.
A first round, which is not counted, compiles the bytecode as an installation does.
"""

import statistics
import tempfile
from pathlib import Path

from benchmarks.terminal import Terminal
from dbjavagenix_tui.workflow.new_project.starters import open_demo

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
    "A Textual app of one widget": (("-c", _ONE_WIDGET), "One widget"),
    "dbjavagenix-tui, first frame": (_OURS, "Databases"),
    "dbjavagenix-tui, project read and databases listed": (_OURS, "demo.db"),
}


def _cpu_until(arguments, text, folder):
    terminal = Terminal(arguments, folder, (80, 24))
    try:
        terminal.until(text)
    finally:
        seconds = terminal.stop()
    return seconds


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
