"""Choices about a Plan. Each returns a new Plan, and skips files it cannot apply to."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from dbjavagenix_tui.changes.merge.across_files import with_arguments_aligned
from dbjavagenix_tui.changes.model import Change, Plan, Side, Status
from dbjavagenix_tui.changes.needs import hold_back, indexes_of, needed, replaced
from dbjavagenix_tui.changes.storage.line_ends import plain
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.text import has_markers


def tick(plan: Plan, paths: Iterable[str], ticked: bool) -> Plan:
    """Ticking a foreign file overwrites it. Unticking a settled file takes the choice back."""

    def choose(change: Change) -> Change:
        if change.status in (Status.UNCHANGED, Status.CONFLICT) or change.required:
            return change
        if change.status is Status.FOREIGN:
            return _resolved(change, Side.GENERATED) if ticked else change
        if change.settled and not ticked:
            is_merged = change.base is not None and change.disk is not None
            result = _merged(change, None) if is_merged else change.generated
            unsettled = replace(change, status=change.settled, settled=None, side=None)
            return replace(unsettled, result=result, ticked=False, released=False)
        return replace(change, ticked=ticked, released=change.released and not ticked)

    return _choose(plan, paths, choose)


def keep_orphans(plan: Plan) -> Plan:
    orphans = [change.path for change in plan.changes if change.status is Status.ORPHAN]
    return tick(plan, orphans, False) if orphans else plan


def resolve(plan: Plan, paths: Iterable[str], side: Side) -> Plan:
    """Settles a conflict's clashing parts. MINE adopts a foreign file, GENERATED overwrites it."""
    return _choose(
        plan, paths, lambda change: _resolved(change, side) if change.needs_choice else change
    )


def resolve_with_text(plan: Plan, path: str, text: str) -> Plan:
    text = plain(text)

    def choose(change: Change) -> Change:
        if not change.needs_choice:
            return change
        rule = "\n=======\n"
        known = f"{change.disk}{change.generated}".count(rule)
        if has_markers(text) or text.count(rule) > known:
            raise UserError(
                f"{path} is not settled yet",
                "the text still has conflict markers.",
                "Edit it again and remove the lines of <<<<<<<, ======= and >>>>>>>.",
                Kind.ATTENTION,
            )
        return _settled(change, text, None)

    return _choose(plan, [path], choose)


def release(plan: Plan, paths: Iterable[str]) -> Plan:
    """Hands orphans over to the user, along with the orphans that they need to compile."""
    wanted = set(paths)
    orphans = [change for change in plan.changes if change.status is Status.ORPHAN]
    chosen = [orphan for orphan in orphans if orphan.path in wanted]
    return _choose(
        plan,
        [*(orphan.path for orphan in chosen), *needed(chosen, orphans)],
        lambda change: replace(change, ticked=False, released=True),
    )


def _choose(plan: Plan, paths: Iterable[str], choose: Callable[[Change], Change]) -> Plan:
    indexes = indexes_of(plan.changes)
    wanted = sorted({indexes[path] for path in paths if path in indexes})
    chosen = {at: choose(plan.changes[at]) for at in wanted}
    if settled := {each.table for each in chosen.values() if each.needs_choice}:
        changes = [chosen.get(at, each) for at, each in enumerate(plan.changes)]
        return replace(plan, changes=hold_back(with_arguments_aligned(changes, settled)))
    return replace(plan, changes=replaced(plan.changes, chosen))


def _resolved(change: Change, side: Side) -> Change:
    if change.disk is None:
        stays = side is Side.MINE
        settled = _settled(change, change.generated, side)
        return replace(settled, status=Status.DELETED, ticked=not stays, released=stays)
    if change.base is not None:
        return _settled(change, _merged(change, side), side)
    return _settled(change, change.disk if side is Side.MINE else change.generated, side)


def _settled(change: Change, text: str | None, side: Side | None) -> Change:
    return replace(
        change,
        status=Status.UPDATE if text == change.generated else Status.MERGE,
        result=text,
        ticked=True,
        settled=change.settled or change.status,
        side=side,
    )


def _merged(change: Change, side: Side | None) -> str:
    # Imported here: it loads tree-sitter, which most runs never need.
    from dbjavagenix_tui.changes.merge.files import merge

    merged = merge(change.path, *change.sides)
    return merged.settled(side) if side else merged.text
