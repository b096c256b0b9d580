"""The form that creates an empty Spring Boot project."""

import os
from collections.abc import Callable
from pathlib import Path

from dbjavagenix_tui.codegen.model.blueprint import DEFAULT_BOOT, Blueprint
from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.project.model import BuildTool
from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.schema.replay.model import SqlFiles
from dbjavagenix_tui.ui.dialogs.form import Entry, Form, Values
from dbjavagenix_tui.workflow.new_project.from_sql import new_project_from_sql
from dbjavagenix_tui.workflow.new_project.starters import boot_lines, new_project, sign_in_note

_OLDEST = "the oldest that fits"
_SECURED = "Spring Security"


def new_project_form(
    parent: Path,
    address: Address | SqlFiles,
    created: Callable[[Path], None],
    noted: Callable[[list[str]], None],
) -> Form:
    """`noted` takes what the owner of the project should know."""
    entries = (
        Entry("Folder", "app", "It is created here, and nothing in it is overwritten."),
        Entry("Base package", "com.example.app"),
        Entry("Flavor", Flavor.MYBATIS.value, "The persistence library.", tuple(Flavor)),
        Entry("Spring Boot", DEFAULT_BOOT, choices=boot_lines()),
        Entry("Java", _OLDEST, choices=(_OLDEST, "17", "21", "25")),
        Entry("Build", BuildTool.MAVEN.value, choices=tuple(BuildTool)),
        Entry("Security", _SECURED, "With none, only this machine is served.", (_SECURED, "none")),
    )

    def create(values: Values) -> None:
        blueprint = Blueprint(
            values["Base package"],
            Flavor(values["Flavor"]),
            values["Spring Boot"],
            None if values["Java"] == _OLDEST else int(values["Java"]),
            BuildTool(values["Build"]),
            values["Security"] == _SECURED,
        )
        folder = parent / os.path.expanduser(values["Folder"])
        if isinstance(address, SqlFiles):
            noted(new_project_from_sql(folder, blueprint, address)[1])
        else:
            new_project(folder, blueprint, address)
        noted([sign_in_note(blueprint)])
        created(folder)

    label = address.paths[0].name if isinstance(address, SqlFiles) else address.label
    return Form(f"Create a Spring Boot project for {label}", entries, create)
