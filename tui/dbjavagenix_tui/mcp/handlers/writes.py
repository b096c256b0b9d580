"""The two tools that write: generating, after a preview of the same Plan, and undoing."""

from collections import Counter
from typing import Annotated

import msgspec
from msgspec import Meta, structs

from dbjavagenix_tui.changes.model import Plan, Status
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.mcp.arguments import InProject
from dbjavagenix_tui.mcp.handlers.previews import EditedContext, ForTable, edits_of
from dbjavagenix_tui.mcp.results import advice, draft_result, without_blanks
from dbjavagenix_tui.mcp.session import Session
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.workflow.branches.resolution import (
    OpenMerge,
    how_to_continue,
    resolved_draft,
    unresolved,
)
from dbjavagenix_tui.workflow.explain.table_lookup import matching_tables
from dbjavagenix_tui.workflow.plan.draft import Draft
from dbjavagenix_tui.workflow.report import reports
from dbjavagenix_tui.workflow.report.next_steps import next_steps
from dbjavagenix_tui.workflow.report.outlook import Outlook, confirmation_id, outlook_of
from dbjavagenix_tui.workflow.report.reports import Json
from dbjavagenix_tui.workflow.request import Answers, Request
from dbjavagenix_tui.workflow.run import make_draft, undo_write, write_draft

_LONGEST_LIST = 200
_KEPT = {
    Status.CONFLICT: "keep_mine or take_generated settles a conflict.",
    Status.FOREIGN: "keep_mine adopts a foreign file, and overwrite_foreign replaces it.",
    Status.ORPHAN: "prune removes an unedited orphan, and release gives the user an edited one.",
    Status.DELETED: "restore brings back a deleted file.",
}


class Generate(ForTable, frozen=True, kw_only=True):
    """A field that Request or Answers has too is passed on as it is."""

    table_name: Annotated[str, Meta(description="a,b or glob; default: the recipe's")] = ""
    all_tables: bool = False
    context: Annotated[EditedContext, Meta(description="apply its edits")] | None = None
    fix_build: Annotated[bool, Meta(description="add missing dependencies")] = False
    diff: bool = False
    confirm: Annotated[str, Meta(description="the plan_id")] = ""
    suggested: bool = False
    accept: list[str] = []
    decline: list[str] = []
    like: Annotated[str, Meta(description="controller to imitate")] = ""
    feature: str = ""
    rename: Annotated[list[str], Meta(description="[table.]old=new")] = []
    follow: Annotated[list[str], Meta(description="moved files")] = []
    resolve: Annotated[bool, Meta(description="git conflicts")] = False
    prune: bool = False
    release: bool = False
    restore: bool = False
    keep_mine: bool = False
    take_generated: bool = False
    overwrite_foreign: bool = False


def generate(session: Session, asked: Generate) -> Json:
    draft, merge = _draft(session, asked)
    plan_id = confirmation_id(draft, asked.confirm)
    report = draft_result(draft, asked.diff) | {"plan_id": plan_id, "written": []}
    left = unresolved(draft)
    if asked.confirm:
        with session.folder.writing():
            write_draft(draft)
        report["written"] = [change.path for change in draft.plan.pending]
    notes = [_after_write(draft) if asked.confirm else _before_write(draft)]
    if merge:
        report["unresolved"] = left
        notes += ["The files in unresolved keep a conflict."] * bool(left)
        notes += [how_to_continue(merge, left)] * bool(asked.confirm)
        notes += (
            advice(f"Not resolved: {other}. Run {other.command('resolve')}.")
            for other in draft.other_datasources
        )
    else:
        notes += (_kept_note(draft.plan), _suggestions_note(draft))
    return _shortened(report | {"note": " ".join(filter(None, notes))})


def _draft(session: Session, asked: Generate) -> tuple[Draft, OpenMerge | None]:
    connection = session.connections.get(asked.connection_id)
    project_path, database, schema = asked.project_path, asked.database, asked.schema
    options: dict[str, object] = {}
    class_names: dict[str, str] = {}
    if asked.context:
        subject = session.contexts.get(asked.context.handle)
        project_path = project_path or subject.project_path
        database, schema = database or subject.database, schema or subject.schema
        options, class_names = edits_of(subject, asked.context)
    merge = session.folder.open_merge(project_path) if asked.resolve else None
    workspace = merge.workspace if merge else session.folder.open_to_write(project_path)
    loaded = connection.read_for(workspace, database, schema)
    named = matching_tables(loaded.schema, schema, [asked.table_name]) if asked.table_name else ()
    tables = tuple(table.id for table in named)
    if strangers := class_names.keys() - set(tables):
        cause = f"the context renames {strangers.pop()}, which table_name does not include."
        raise UserError("Bad argument", cause, "Add that table, or leave the context out.")
    given = structs.asdict(asked)
    request = structs.replace(
        msgspec.convert(given, Request),
        tables=tables,
        schemas=(schema,) if schema and asked.all_tables else (),
        options=options | asked.options,
        class_names=class_names,
        answers=msgspec.convert(given, Answers),
    )
    if merge:
        return resolved_draft(merge, loaded, request), merge
    return make_draft(workspace, loaded, request), None


def _suggestions_note(draft: Draft) -> str:
    if draft.questions:
        return (
            "The suggestions with required=true are questions, and the files that depend on them "
            "are held back. Ask the user, and give each id in accept or decline."
        )
    waiting = (each for each in draft.decisions if not (each.accepted or each.declined))
    if any(each.suggestion.automatic for each in waiting):
        return "suggested=true accepts the automatic suggestions."
    return ""


def _before_write(draft: Draft) -> str:
    outlook = outlook_of(draft)
    if outlook is Outlook.REFUSED:
        return "Nothing was written, and nothing can be until the errors in findings are fixed."
    if outlook is Outlook.NOTHING:
        return "There is nothing to write."
    files = counted(len(draft.plan.pending), "file")
    return f"Nothing was written. To change {files}, repeat this call with confirm set to plan_id."


def _after_write(draft: Draft) -> str:
    files = len(draft.plan.pending)
    if not files:
        return "No file changed."
    changed = f"Changed {counted(files, 'file')}; codegen_undo takes it back."
    steps = next_steps(draft)
    grant = "Someone has to grant the new permissions." if steps.permissions else ""
    return " ".join(filter(None, (changed, grant, steps.security_note)))


def _kept_note(plan: Plan) -> str:
    untouched = (each for each in plan.changes if not (each.ticked or each.released))
    kept = Counter(each.status for each in untouched if each.status in _KEPT)
    if not kept:
        return ""
    counts = ", ".join(f"{count} {status}" for status, count in kept.items())
    return f"Kept as they are: {counts}. {' '.join(_KEPT[status] for status in kept)}"


def _shortened(report: Json) -> Json:
    """Cuts long lists, which would fill an agent's context. Files that need a look stay in."""
    files = report.get("files", [])
    if len(files) > _LONGEST_LIST:
        order = {**dict.fromkeys(_KEPT, 0), Status.NEW: 2, Status.UNCHANGED: 3}
        report = report | {
            "files": sorted(files, key=lambda each: order.get(each["status"], 1)),
            "totals": Counter(each["status"] for each in files),
        }
    long = {k: v for k, v in report.items() if isinstance(v, list) and len(v) > _LONGEST_LIST}
    omitted = {key: len(items) - _LONGEST_LIST for key, items in long.items()}
    cut = {key: items[:_LONGEST_LIST] for key, items in long.items()}
    return report | cut | ({"omitted": omitted} if omitted else {})


def undo(session: Session, asked: InProject) -> Json:
    with session.folder.writing():
        undone = undo_write(session.folder.writable_root(asked.project_path))
    return _shortened(reports.undo_report(undone) | without_blanks({"note": undone.recovery}))
