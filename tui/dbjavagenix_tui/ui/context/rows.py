"""All the rows of the Context screen: the questions, what was applied, and the choices."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from dbjavagenix_tui.codegen.model.suggestion import is_among
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui.connect import projects
from dbjavagenix_tui.ui.context.option_rows import Apply, option_rows
from dbjavagenix_tui.ui.context.outline import Row, Section, sections_of
from dbjavagenix_tui.ui.context.rule_rows import rule_rows
from dbjavagenix_tui.ui.context.style_option_rows import style_option_rows
from dbjavagenix_tui.ui.context.style_rows import followed_style, style_choices
from dbjavagenix_tui.ui.context.suggestion_rows import (
    Changed,
    applied_rows,
    offered_rows,
    question_rows,
)
from dbjavagenix_tui.ui.dialogs.picker import Choice, Picker
from dbjavagenix_tui.ui.settings import Command, Setting
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.ui.widgets.panes import Heading
from dbjavagenix_tui.workflow.recipe.adjustments import with_modules
from dbjavagenix_tui.workflow.workspace import Workspace


def leading_rows(
    screen: StepScreen, changed: Changed, generated: Workspace
) -> Iterator[Row | Heading]:
    session = screen.session
    yield from question_rows(session, changed)
    applied = [
        *followed_style(screen, changed),
        *_tenants(screen, generated),
        *applied_rows(session, changed),
    ]
    if applied:
        yield Heading("Applied: space declines one, or opens a section")
        yield from applied
    yield Heading("Choices")
    yield from offered_rows(session, changed)
    yield from style_choices(screen, changed)


def _tenants(screen: StepScreen, generated: Workspace) -> Iterator[Command]:
    """This comes from an option. Where it may not hold, there is a question in its place."""
    column = generated.options.tenant_column
    asked = (is_among(each.id, ("tenant", "scope")) for each in screen.session.suggestions)
    if column and not any(asked):
        help = f"In the tables that have {column}. The option Tenant column changes that."
        yield Command(
            "Each tenant sees its own rows", partial(screen.refuse, help), help, mark=" ✓ "
        )


def option_sections(
    screen: StepScreen, apply: Apply, generated: Workspace, reopened: Callable[[], None]
) -> Iterator[Row]:
    """The rows show the values of `generated`. Only the general options are not in a section."""
    workspace = screen.session.opened
    general, layers, *others = sections_of(option_rows(workspace, apply, generated))
    yield from general.rows
    ticked = [row.label for row in layers.rows if isinstance(row, Setting) and row.value]
    yield layers._replace(note="all" if len(ticked) == len(layers.rows) else ", ".join(ticked))
    styles = sections_of(style_option_rows(workspace, apply, generated))
    more = (
        *others,
        *_modules(screen, reopened),
        *sections_of(rule_rows(screen, apply)),
        _around("Style options", styles, "What a house style sets, to set by hand."),
    )
    yield _around("More options", more, "The rest of the recipe. / finds an option by its name.")


def _around(label: str, sections: Sequence[Section], help: str) -> Section:
    return Section(label, sections, ", ".join(each.label for each in sections if each.note), help)


def table_section(tables: Sequence[Table]) -> Section:
    help = "The class, route, key and columns of each ticked table."
    return Section("Tables", tables, counted(len(tables), "table"), help)


def _modules(screen: StepScreen, reopened: Callable[[], None]) -> Iterator[Section]:
    session = screen.session
    project = session.opened.project
    if len(project.modules) == 1 and len(project.applications) == 1:
        return
    application = projects.qualified(project.application)
    reachable = (project.module.name, *project.module.siblings)

    def moved(workspace: Workspace) -> None:
        session.workspace = workspace
        reopened()

    def move(module: str, target: str) -> None:
        read = partial(with_modules, session.opened, module, target)
        screen.run_job("project", "Reading the project", lambda job: read(), moved, vital=True)

    def choose(name: str) -> None:
        home = next(a.module for a in project.applications if projects.qualified(a) == name)
        move(name, home)

    targets = partial(Picker, "Write to which module?", [Choice(name) for name in reachable])
    rows = (
        Command(
            "Application",
            partial(projects.choose_application, screen, project.applications, choose),
            "The application that the code is for.",
            f"{project.module.name} ({project.application.name})",
            "",
        ),
        Command(
            "Target module",
            lambda: screen.ui.open(targets(partial(move, application), project.target.name)),
            "Where the files go: the application's module, or one that it depends on.",
            project.target.name,
            "",
        ),
    )
    yield Section("Modules", rows, f"writes to {project.target.name}")
