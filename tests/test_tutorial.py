"""docs/tutorial.md, followed block by block. It leaves out the installation, Maven and curl."""

import re
import shlex
import shutil
import textwrap
from pathlib import Path

from tests.changes.git import git
from tests.shop import run

ROOT = Path(__file__).parents[1]
LEFT_OUT = {"python3", ".", "pip", "cp", "cd", "mvn", "curl"}


def steps():
    """Each code block, with the last source file that the text before it names."""
    text = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
    for prose, language, block in re.findall(r"(.*?)^```(\w+)\n(.*?)^```", text, re.S | re.M):
        named = re.findall(r"`((?:src|\.dbjavagenix/templates)/\S+)`", prose)
        yield language, block, Path(named[-1]) if named else None


def execute(command, shown=""):
    """`...` in the output that is shown stands for any text."""
    program, *arguments = shlex.split(command)
    if program == "git":
        git(Path.cwd(), *arguments)
    elif program not in LEFT_OUT:
        assert program == "dbjavagenix-tui"
        output = run(*arguments, expect=int("Out of step" in shown)).output
        pattern = ".*".join(re.escape(part.strip()) for part in shown.split("..."))
        assert re.fullmatch(pattern, output.strip(), re.S), output


def test_the_tutorial_ends_in_a_merged_feature(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples" / "depot", tmp_path / "depot"))
    for language, block, file in steps():
        if language == "sh":
            for line in block.splitlines():
                execute(line)
        elif language == "console":
            for part in re.split(r"^\$ ", block, flags=re.M)[1:]:
                execute(*part.split("\n", 1))
        elif language == "sql":
            file.write_text(block, "utf-8")
        elif language == "diff":
            old, new = (line[1:] for line in block.splitlines())
            assert old in file.read_text("utf-8")
            file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
        else:
            source = file.read_text("utf-8")
            assert any(textwrap.indent(block, " " * depth) in source for depth in (4, 8)), block

    assert git(Path.cwd(), "status", "--porcelain") == ""
    merged = "main:src/main/java/com/example/depot"
    assert "String note" in git(Path.cwd(), "show", f"{merged}/domain/Delivery.java")
    assert "get(id).getId()" in git(Path.cwd(), "show", f"{merged}/service/DeliveryService.java")
