"""What becomes of orphans, conflicts and foreign files. By default, they all stay as they are."""

from collections.abc import Collection

from msgspec import structs

from dbjavagenix_tui.changes import choices
from dbjavagenix_tui.changes.model import Change, Plan, Side, Status
from dbjavagenix_tui.changes.needs import hold_back
from dbjavagenix_tui.workflow.request import Request


def as_requested(plan: Plan, request: Request) -> Plan:
    def having(status: Status) -> list[str]:
        return [change.path for change in plan.changes if change.status is status]

    conflicts, foreign = having(Status.CONFLICT), having(Status.FOREIGN)
    if not request.prune:
        plan = choices.keep_orphans(plan)
    if request.release:
        plan = choices.release(plan, [each.path for each in plan.changes if each.edited])
    if request.restore:
        plan = choices.tick(plan, having(Status.DELETED), True)
    if request.keep_mine:
        plan = choices.resolve(plan, conflicts + foreign, Side.MINE)
    if request.take_generated:
        plan = choices.resolve(plan, conflicts, Side.GENERATED)
    if request.overwrite_foreign:
        plan = choices.resolve(plan, foreign, Side.GENERATED)
    return plan


def carry_choices(old: Plan, new: Plan, paths: Collection[str]) -> Plan:
    """Copies the choices about these files to a new Plan, unless a file's texts have changed."""
    chosen = {change.path: change for change in old.changes if change.path in paths}

    def carried(change: Change) -> Change:
        before = chosen.get(change.path)
        if before is None:
            return change
        if _facts(before) == _facts(change):
            return before
        return change if before.ticked else structs.replace(change, ticked=False)

    return structs.replace(new, changes=hold_back([carried(change) for change in new.changes]))


def _facts(change: Change) -> tuple[object, ...]:
    known_as = change.table, change.layer, change.template, change.moved_from, change.base_from
    return *known_as, change.disk, change.base, change.generated
