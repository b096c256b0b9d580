"""Adds the Java that a user would write beside the generated code."""

from pathlib import Path

from jinja2 import Template

from tests.java.project import PACKAGE

_FOLDER = Path(__file__).parent / "handwritten"


def add_handwritten(root, cell, when):
    """Adds what is there `before` the code is generated, or what uses it `after`."""
    target = root / "src/main/java" / PACKAGE.replace(".", "/") / "common"
    for template in sorted((_FOLDER / cell.row.source / when).glob("*.java.j2")):
        text = Template(template.read_text("utf-8"), trim_blocks=True).render(flavor=cell.flavor)
        target.mkdir(exist_ok=True)
        (target / template.stem).write_text(text, "utf-8")
