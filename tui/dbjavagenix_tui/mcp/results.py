"""Results as an agent gets them: compact, and with advice that names arguments, not flags."""

import re
from collections.abc import Collection, Iterable

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.findings import Finding
from dbjavagenix_tui.schema.address import redact_quoted
from dbjavagenix_tui.workflow.report.reports import Json, finding_report

_FOR_FLAGS = {
    r"`doctor --fix` or `generate --fix-build`": "db_codegen_generate with fix_build",
    r"Name its module or its class with --module": "Give its module's folder as project_path",
    r"Run this inside a project, name one with --project": "Name a project with project_path",
    r"Leave out --[\w-]+, or remove": "Remove",
    r"--module\b": "project_path",
    r"--(url|profile)\b": r"\1",
}


def _advice(fix: str) -> str:
    for flag, argument in _FOR_FLAGS.items():
        fix = re.sub(flag, argument, fix)
    return fix


def error_result(error: UserError, arguments: Collection[object] = ()) -> Json:
    parts = {"title": error.title, "cause": error.cause, "fix": _advice(error.fix)}
    return {"error": {key: redact_quoted(text, arguments) for key, text in parts.items()}}


def findings_result(findings: Iterable[Finding]) -> list[Json]:
    return [finding_report(each) | {"fix": _advice(each.fix)} for each in findings]


def without_blanks(record: Json) -> Json:
    """Drops nulls, empty texts and empty lists; `false` and 0 stay."""
    return {key: value for key, value in record.items() if value not in (None, "", [], ())}
