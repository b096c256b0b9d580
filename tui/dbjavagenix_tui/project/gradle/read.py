"""What a Gradle build says about each of its projects."""

from pathlib import Path

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.build import ModuleBuild

SETTINGS_FILES = ("settings.gradle", "settings.gradle.kts")
BUILD_FILES = ("build.gradle", "build.gradle.kts")


def includes(folder: Path, module: Path) -> bool:
    return False


def read_modules(root: Path) -> tuple[list[ModuleBuild], list[str]]:
    raise UserError("Cannot read the project", "Gradle builds are not read yet.")
