"""`doctor`: validates the project, and repairs its build if asked."""

from dbjavagenix_tui.cli import plan_text
from dbjavagenix_tui.cli.exits import ATTENTION, DONE, exit_code, finish
from dbjavagenix_tui.cli.options import Place
from dbjavagenix_tui.cli.output import show, show_json, tell
from dbjavagenix_tui.cli.steps import FINDING_COLOURS, finding_text, open_project
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.workflow.checks.doctor import named_engine, repair_build
from dbjavagenix_tui.workflow.checks.validation import Validation, validate
from dbjavagenix_tui.workflow.recipe.settings import with_options
from dbjavagenix_tui.workflow.report import reports
from dbjavagenix_tui.workflow.workspace import Workspace, applications_at


def doctor(place: Place, flavor: str | None, fix: bool, as_json: bool) -> None:
    options = {"flavor": flavor} if flavor else {}
    try:
        workspace = with_options(open_project(place, writes=fix), options)
    except UserError as error:
        if not as_json:
            raise
        tell(str(error), "red")
        show_json(reports.failed_doctor_report(error, applications_at(place.start)))
        finish(exit_code(error))
    engine = named_engine(workspace, place.url, place.profile, place.sql, place.engine)
    validation = validate(workspace, engine)
    if fix and validation.build.edits:
        plan = repair_build(workspace, validation)
        if not as_json:
            plan_text.show_diffs(plan)
        tell(f"Edited {' and '.join(each.path for each in plan.changes)}.", "green")
        workspace = with_options(open_project(place), options)
        validation = validate(workspace, engine)
    if as_json:
        show_json(reports.doctor_report(workspace, validation))
    else:
        _show_report(workspace, validation)
    finish(ATTENTION if validation.blocking() else DONE)


def _show_report(workspace: Workspace, validation: Validation) -> None:
    report = reports.doctor_report(workspace, validation)
    build = "Spring Boot {boot_version}, Java {java_version}, {build_tool}".format(**report)
    rows = [
        ("Project", f"{workspace.root}: {build}"),
        ("Application", workspace.project.application.path),
        ("Package", f"{report['base_package']}  ({workspace.origin('package')})"),
        ("Flavor", f"{report['flavor']}  ({workspace.origin('flavor')})"),
        *(
            ("Datasource", "{profile}  {url}  ({source})  {problem}".format(**each).rstrip())
            for each in report["datasources"]
        ),
        ("Found", ", ".join(validation.passed)),
    ]
    for label, value in rows:
        show(f"{label:<13}{value}")
    for finding in validation.findings:
        show(finding_text(finding), FINDING_COLOURS[finding.severity])
    if not validation.blocking():
        show("The project is ready.", "green")
