"""Has the installed Maven or Gradle write its wrapper."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from dbjavagenix_tui.project.model import BuildTool

SCRIPTS = ("mvnw", "gradlew")

_SECONDS = 120
_POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>a</groupId><artifactId>a</artifactId><version>1</version></project>"""
# The command, the files of an empty project, and the files that the command adds.
_TOOLS = {
    BuildTool.MAVEN: (
        ("mvn", "-B", "-N", "wrapper:wrapper"),
        # Without a .mvn of its own, Maven would take its settings from a folder above.
        {"pom.xml": _POM, ".mvn/maven.config": ""},
        ("mvnw*", ".mvn/wrapper/*"),
    ),
    BuildTool.GRADLE: (
        ("gradle", "--no-daemon", "--offline", "wrapper"),
        {"settings.gradle": ""},
        ("gradlew*", "gradle/wrapper/*"),
    ),
}


def wrapper_files(tool: BuildTool) -> tuple[dict[str, bytes], str]:
    """The files, or else why there are none. The tool runs in a folder of its own."""
    (name, *arguments), project, patterns = _TOOLS[tool]
    command = " ".join((name, arguments[-1]))
    if not (program := shutil.which(name)):
        return {}, f"There is no wrapper, as {name} is not installed. `{command}` writes one."
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        for path, text in project.items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_text(text, "utf-8")
        quiet = subprocess.DEVNULL
        try:
            subprocess.run(
                [program, *arguments],
                cwd=folder,
                stdin=quiet,
                stdout=quiet,
                stderr=quiet,
                timeout=_SECONDS,
                check=True,
            )
        except (OSError, subprocess.SubprocessError):
            return {}, f"There is no wrapper, as `{command}` failed. Run it in the project."
        found = (path for pattern in patterns for path in folder.glob(pattern))
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}, ""
