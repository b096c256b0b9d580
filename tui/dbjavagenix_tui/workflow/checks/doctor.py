"""Validating a project without reading any table, and repairing its build."""

from collections.abc import Sequence

from dbjavagenix_tui.changes.model import Plan
from dbjavagenix_tui.changes.plan import plan_edits
from dbjavagenix_tui.changes.write import write
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.workflow.checks.validation import Validation
from dbjavagenix_tui.workflow.sources.datasources import choose_source
from dbjavagenix_tui.workflow.workspace import Workspace


def named_engine(
    workspace: Workspace, url: str, profile: str, sql: Sequence[str], engine: str
) -> Engine | None:
    """That of the source that these name, without connecting. None if they name none."""
    if not (url or profile or sql or engine):
        return None
    source = choose_source(workspace, url, profile, (), sql, engine)
    if source.sql:
        return source.sql.product.engine
    if source.address is None:
        raise UserError(f"Cannot use {source.name} from {source.origin}", source.problem)
    return source.address.engine


def repair_plan(workspace: Workspace, validation: Validation) -> Plan:
    """The edits that add what the build lacks."""
    return plan_edits(workspace.root, validation.build.edits)


def repair_build(workspace: Workspace, validation: Validation) -> Plan:
    """Writes those edits, and returns them."""
    plan = repair_plan(workspace, validation)
    write(plan)
    return plan
