"""The results of the steps as JSON values. Their keys are a contract."""

from collections.abc import Iterable
from typing import Any

from dbjavagenix_tui.changes.model import Written
from dbjavagenix_tui.changes.needs import warnings as plan_warnings
from dbjavagenix_tui.codegen.model import Context, Entity
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.findings import Finding, as_finding
from dbjavagenix_tui.project.model import Application
from dbjavagenix_tui.schema.address import redact
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.text import first_few
from dbjavagenix_tui.workflow.checks.validation import Validation
from dbjavagenix_tui.workflow.plan.draft import Draft
from dbjavagenix_tui.workflow.plan.likely_renames import hint
from dbjavagenix_tui.workflow.report.access import new_permissions
from dbjavagenix_tui.workflow.report.diffs import unified_diffs
from dbjavagenix_tui.workflow.workspace import Workspace

Json = dict[str, Any]

_MOST_NAMES = 10


def columns_report(table: Table, entity: Entity | None) -> list[Json]:
    """A column that is left out has no Java name or type."""
    properties = entity.by_column if entity else {}
    return [
        {
            "name": column.name,
            "sql_type": column.type.raw,
            "nullable": column.nullable,
            "generated": column.generated,
            "default": column.default,
            "comment": column.comment,
            "java_name": found.name if (found := properties.get(column.name)) else None,
            "java_type": found.java_type if found else None,
        }
        for column in table.columns
    ]


def foreign_keys_report(table: Table) -> list[Json]:
    return [
        {
            "name": key.name,
            "columns": key.columns,
            "target": key.target,
            "target_columns": key.target_columns,
        }
        for key in table.foreign_keys
    ]


def indexes_report(table: Table) -> list[Json]:
    return [{"name": i.name, "columns": i.columns, "unique": i.unique} for i in table.indexes]


def _context_warnings(schema: Schema, context: Context) -> list[str]:
    notices = (f"{n.table}: {n.message}" if n.table else n.message for n in context.warnings)
    return [*schema.warnings, *notices]


def inspect_report(schema: Schema, tables: list[Table], context: Context) -> Json:
    entities = {entity.table.id: entity for entity in context.entities}
    return {
        "tables": [
            {
                "schema": table.schema,
                "name": table.name,
                "kind": table.kind.value,
                "comment": table.comment,
                "class": entity.name if (entity := entities.get(table.id)) else None,
                "primary_key": table.primary_key,
                "columns": columns_report(table, entity),
                "foreign_keys": foreign_keys_report(table),
                "indexes": indexes_report(table),
            }
            for table in tables
        ],
        "warnings": _context_warnings(schema, context),
    }


def finding_report(finding: Finding) -> Json:
    return {"severity": finding.severity.value, "message": finding.message, "fix": finding.fix}


def _applications(applications: Iterable[Application]) -> list[Json]:
    return [{"module": each.module, "base_package": each.package} for each in applications]


def failed_doctor_report(error: UserError, applications: Iterable[Application]) -> Json:
    """The same keys as a report, for a project that could not be opened."""
    unknown = ("build_tool", "boot_version", "java_version", "base_package", "module", "flavor")
    return {
        **dict.fromkeys((*unknown, "target_module")),
        "applications": _applications(applications),
        "datasources": [],
        "findings": [finding_report(as_finding(error))],
    }


def doctor_report(workspace: Workspace, validation: Validation) -> Json:
    project, options = workspace.project, workspace.options
    return {
        "build_tool": project.build_tool.value,
        "boot_version": project.boot_version,
        "java_version": project.java_version,
        "base_package": options.package,
        "module": project.module.name,
        "target_module": project.target.name,
        "flavor": options.flavor.value,
        "applications": _applications(project.applications),
        "datasources": [
            {
                "profile": each.profile,
                "url": redact(each.url),
                "name": each.name,
                "source": each.source,
                "active": each.active,
                "problem": each.problem,
            }
            for each in project.datasources
        ],
        "findings": [finding_report(each) for each in validation.findings],
    }


def skipped_report(draft: Draft) -> list[Json]:
    reasons = draft.selection.passed_over | {s.name: s.reason for s in draft.context.skipped}
    return [{"name": name, "reason": reason} for name, reason in reasons.items()]


def draft_warnings(draft: Draft, uses: bool = True) -> list[str]:
    gone = (f"{name}: the database no longer has this table" for name in draft.selection.gone)
    return [
        *_context_warnings(draft.schema, draft.context),
        *gone,
        *draft.notes,
        *(
            f"{old} is now {new}, and is generated as that."
            for old, new in draft.plan.moves.since_written.items()
        ),
        *map(hint, draft.likely_renames),
        *plan_warnings(draft.plan, uses),
    ]


def new_tables(draft: Draft) -> list[str]:
    """Those that the database has gained since the last write, and that are not selected."""
    stored = draft.plan.stored
    known = {*stored.seen, *stored.tables, *draft.selection.tables, *draft.selection.passed_over}
    return [table.id for table in draft.schema.tables if stored.seen and table.id not in known]


def new_tables_note(draft: Draft) -> str:
    if not (names := new_tables(draft)):
        return ""
    listed = first_few(names, _MOST_NAMES)
    return f"New since the last write, and not selected: {listed}. `generate --tables` adds some."


def suggestions_report(draft: Draft) -> list[Json]:
    """Those that are not declined."""
    return [
        {
            "id": each.suggestion.id,
            "text": each.suggestion.text,
            "evidence": each.suggestion.evidence,
            "accepted": each.accepted,
            "automatic": each.suggestion.automatic,
            "required": each.suggestion.required,
        }
        for each in draft.decisions
        if not each.declined
    ]


def open_findings(draft: Draft) -> list[Finding]:
    """Those that the write does not fix."""
    repaired = draft.repaired
    return [each for each in draft.validation.findings if each.repaired_by not in repaired]


def undo_report(undone: Written) -> Json:
    return {"restored": [*undone.created, *undone.updated], "removed": [*undone.removed]}


def draft_report(draft: Draft, diff: bool = False) -> Json:
    scope = draft.selection.scope
    return {
        "tables": [
            {
                "schema": entity.table.schema,
                "name": entity.table.name,
                "class": entity.name,
                "route": entity.route,
                "key": [each.name for each in entity.key],
                "relations": [
                    {"kind": each.kind.value, "name": each.name, "target": each.target}
                    for each in entity.relations
                ],
                "endpoints": [
                    f"{each.verb} {entity.route}{each.path}"
                    for each in entity.endpoints
                    if entity.route
                ],
            }
            for entity in draft.context.entities
            if scope is None or entity.table.id in scope
        ],
        "skipped": skipped_report(draft),
        "files": [
            {
                "path": change.path,
                "table": change.table or None,
                "layer": change.layer,
                "status": change.status.value,
                **({"moved_from": change.moved_from} if change.moved_from else {}),
                **({"held_by": change.held_by} if change.held_by else {}),
                **({"reason": change.reason} if change.reason else {}),
            }
            for change in draft.plan.changes
        ],
        "warnings": draft_warnings(draft),
        "likely_renames": [flag for each in draft.likely_renames for flag in each.flags],
        "new_tables": new_tables(draft),
        "suggestions": suggestions_report(draft),
        "not_learned": [{"key": each.key, "text": each.text} for each in draft.styled.not_learned],
        "like": draft.styled.style.like if draft.styled.style else None,
        "permissions": new_permissions(draft.plan, draft.context.entities),
        "findings": [finding_report(each) for each in open_findings(draft)],
        **({"diffs": unified_diffs(draft.plan)} if diff else {}),
    }
