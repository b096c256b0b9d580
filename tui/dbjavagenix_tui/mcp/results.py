"""Results as an agent gets them: compact, and with advice that names arguments, not flags."""

import re
from collections.abc import Collection, Iterable

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.findings import Finding
from dbjavagenix_tui.schema.address import redact_quoted
from dbjavagenix_tui.workflow.plan.draft import Draft
from dbjavagenix_tui.workflow.report.reports import (
    Json,
    draft_report,
    finding_report,
    open_findings,
)

_SAME_NAME = (
    "accept|decline|feature|follow|like|profile|prune|release|rename|restore|schema|sql|suggested"
)
_FOR_FLAGS = {
    r"`doctor --fix` or `generate --fix-build`": "db_codegen_generate with fix_build",
    r"Name its module or its class with --module": "Give its module's folder as project_path",
    r"Run this inside a project, name one with --project": "Name a project with project_path",
    r"Leave out --[\w-]+, or remove": "Remove",
    r"Run `dbjavagenix-tui resolve`": "Call db_codegen_generate with resolve",
    r"`dbjavagenix-tui \w+ (--[^`]+)`": r"this call on a connection with \1",
    r"Otherwise run `generate`": "Otherwise leave out resolve",
    r"`generate (--[^`]+)`": r"\1",
    r"run `undo`": "call codegen_undo",
    r"--(module|project)\b": "project_path",
    r"--tables\b": "table_name",
    r"--all\b": "all_tables",
    r"--engine\b": "database_type",
    r"--(keep|take|overwrite)-(mine|generated|foreign)\b": r"\1_\2",
    rf"--({_SAME_NAME}|url(?!=))\b": r"\1",
}


def advice(text: str) -> str:
    """A sentence of the workflow, with this server's arguments for the command line's flags."""
    for flag, argument in _FOR_FLAGS.items() if "--" in text or "`" in text else ():
        text = re.sub(flag, argument, text)
    return text


def error_result(error: UserError, arguments: Collection[object] = ()) -> Json:
    parts = {"title": error.title, "cause": advice(error.cause), "fix": advice(error.fix)}
    return {"error": {key: redact_quoted(text, arguments) for key, text in parts.items()}}


def findings_result(findings: Iterable[Finding]) -> list[Json]:
    return [finding_report(each) | {"fix": advice(each.fix)} for each in findings]


def draft_result(draft: Draft, diff: bool) -> Json:
    report = draft_report(draft, diff)
    for file in report["files"]:
        if "reason" in file:
            file["reason"] = advice(file["reason"])
    warnings = list(map(advice, report["warnings"]))
    return report | {"warnings": warnings, "findings": findings_result(open_findings(draft))}


def without_blanks(record: Json) -> Json:
    """Drops nulls, empty texts and empty lists; `false` and 0 stay."""
    return {key: value for key, value in record.items() if value not in (None, "", [], ())}
