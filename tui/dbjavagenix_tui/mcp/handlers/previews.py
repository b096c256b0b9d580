"""The tools that show a table's Java names and code. They write nothing and need no project."""

from collections.abc import Callable

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.mcp.arguments import Arguments, WithOptions
from dbjavagenix_tui.mcp.results import without_blanks
from dbjavagenix_tui.mcp.session import Session, Subject
from dbjavagenix_tui.schema.model import Schema
from dbjavagenix_tui.workflow.explain.preview import Preview, preview
from dbjavagenix_tui.workflow.explain.related_tables import children
from dbjavagenix_tui.workflow.explain.table_lookup import one_table
from dbjavagenix_tui.workflow.report import reports
from dbjavagenix_tui.workflow.report.reports import Json


class ForTable(WithOptions, frozen=True, kw_only=True):
    connection_id: str
    table_name: str
    database: str = ""
    schema: str = ""


class EditedContext(Arguments, frozen=True, kw_only=True, rename="camel"):
    handle: str
    class_name: str | None = None
    package: str | None = None


class _Render(Arguments, frozen=True, kw_only=True):
    context: EditedContext


def edits_of(subject: Subject, context: EditedContext) -> tuple[dict[str, object], dict[str, str]]:
    """The options and class names that a context stands for. What was not edited is not pinned."""
    options, class_names = dict(subject.options), {}
    if context.package is not None and context.package != subject.package:
        options["package"] = context.package
    if context.class_name is not None and context.class_name != subject.class_name:
        class_names[subject.table] = context.class_name
    return options, class_names


def _preview(
    session: Session,
    place: ForTable | Subject,
    name: str,
    options: dict[str, object],
    class_names: dict[str, str],
) -> tuple[Schema, Preview]:
    connection = session.connections.get(place.connection_id)
    workspace = session.folder.open_if_any(place.project_path)
    loaded = connection.read_for(workspace, place.database, place.schema)
    catalog = loaded.schema
    table = one_table(catalog, place.schema, name)
    return catalog, preview(workspace, loaded, table, options, class_names)


def _warnings(found: Preview) -> Json:
    own = (each for each in found.context.warnings if each.table == found.entity.table.id)
    return without_blanks({"warnings": [each.message for each in own]})


def analyze(session: Session, asked: ForTable) -> Json:
    catalog, found = _preview(session, asked, asked.table_name, asked.options, {})
    entity, table = found.entity, found.entity.table
    return {
        "table_info": {
            "name": table.id,
            "kind": table.kind.value,
            "comment": table.comment,
            "class": entity.qualified_name,
            "route": entity.route,
            "key": [each.name for each in entity.key],
            "flavor": entity.flavor.value,
        },
        "java_types": {p.column.name: f"{p.java_type} {p.name}" for p in entity.properties},
        "relationships": {
            "foreign_keys": reports.foreign_keys_report(table),
            "referenced_by": [each.id for each in children(catalog, table)],
        },
    } | _warnings(found)


def build_context(session: Session, asked: ForTable) -> Json:
    _, found = _preview(session, asked, asked.table_name, asked.options, {})
    subject = Subject(
        connection_id=asked.connection_id,
        database=asked.database,
        schema=asked.schema,
        table=found.entity.table.id,
        project_path=asked.project_path,
        options=asked.options,
        class_name=found.class_name,
        package=found.context.options.package,
    )
    context = EditedContext(
        handle=session.contexts.add(subject), class_name=subject.class_name, package=subject.package
    )
    return {"context": context} | _warnings(found)


def renderer(layer: Layer) -> Callable[[Session, _Render], Json]:
    def render(session: Session, asked: _Render) -> Json:
        subject = session.contexts.get(asked.context.handle)
        _, found = _preview(session, subject, subject.table, *edits_of(subject, asked.context))
        if files := [{"file_path": path, "code": code} for path, code in found.render(layer)]:
            return {"files": files}
        return {"files": [], "note": f"With these options, the table has no {layer} file."}

    return render
