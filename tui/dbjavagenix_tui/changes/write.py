"""Writing a Plan, taking a write back, and clearing up after one that was interrupted."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from dbjavagenix_tui.changes.guard import refusal
from dbjavagenix_tui.changes.model import Change, Plan, Status, Written
from dbjavagenix_tui.changes.operations import changes_manifest, operations_of, verify
from dbjavagenix_tui.changes.outcome import Outcome, outcome
from dbjavagenix_tui.changes.storage.disk import STORE, Disk, check_path, declare_overlay
from dbjavagenix_tui.changes.storage.journal import (
    UNDO,
    Operation,
    Progress,
    Purpose,
    digest,
    has_journal,
    is_interrupted,
    old_copy,
    read_journal,
)
from dbjavagenix_tui.changes.storage.lock import locked
from dbjavagenix_tui.changes.storage.repository import merge_in_progress
from dbjavagenix_tui.changes.storage.transaction import cannot_write, transact
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.text import first_few


def has_work(plan: Plan) -> bool:
    """Whether a write would change anything, if only a base or the manifest."""
    return _is_work(plan, outcome(plan))


def write(plan: Plan, progress: Progress | None = None) -> Written:
    """All or nothing. An exception from `progress` cancels the write and rolls it back."""
    after = outcome(plan)
    if not _is_work(plan, after):
        return Written()
    applied = [change for change in after.changes if change.applies]
    if error := refusal(plan):
        raise error
    with locked(plan.root):
        verify(plan, after)
        disk = Disk(plan.root, plan.overlay)
        operations = _in_order(disk, operations_of(disk, plan, after))
        if not operations:  # The write before this one can still be undone.
            return Written()
        emptied = {
            folder.as_posix()
            for operation in operations
            if operation.after is None
            for folder in Path(operation.path).parents[:-1]
        }
        report = _counted_in_files(progress, len(applied)) if progress else None
        merge = plan.merge.id if plan.merge else ""
        transact(disk, Purpose.WRITE, operations, sorted(emptied - {STORE}), report, merge)
    if plan.overlay:
        declare_overlay(plan.root, {})
    return _written(applied)


def can_undo(root: Path) -> bool:
    return has_journal(root, UNDO)


def undo(root: Path) -> Written:
    """Takes back the last write, unless that would discard an edit made since."""
    nothing = UserError("Nothing to undo", "no write is on record in this copy of the project.")
    if not can_undo(root) and not is_interrupted(root):
        raise nothing
    with locked(root) as recovery:
        if recovery:
            # That is the undo which the user is after; the write before it stays.
            return Written(recovery=recovery)
        disk = Disk(root)
        journal = read_journal(disk, UNDO)
        if journal is None:
            raise nothing
        _refuse_after_merge(root, journal.merge)
        operations, edited = [], []
        steps = journal.steps
        removed = (step.path for step in steps if step.after is None)
        respelled = _respelled(disk, removed, (step.path for step in steps if step.after))
        for index, step in reversed(list(enumerate(steps))):
            now = None if step.path in respelled else disk.read(step.path)
            copy = old_copy(UNDO, index)
            if digest(now) == step.before:
                continue
            old = disk.read(copy)
            if digest(old) != step.before:
                raise UserError("Cannot undo", f"the saved copy of {step.path} is damaged or gone.")
            if digest(now) != step.after:
                edited.append(step.path)
            operations.append(Operation(step.path, now, old, None if old is None else copy))
        if edited:
            raise _edited_since(edited)
        transact(disk, Purpose.UNDO, _in_order(disk, operations), journal.new_folders)
    shown = sorted(
        (operation for operation in operations if not operation.path.startswith(f"{STORE}/")),
        key=lambda operation: operation.path,
    )
    return Written(
        created=tuple(op.path for op in shown if op.before is None),
        updated=tuple(op.path for op in shown if None not in (op.before, op.after)),
        removed=tuple(op.path for op in shown if op.after is None),
    )


def recover(root: Path) -> str | None:
    """Finishes or rolls back an interrupted write or undo, and says which."""
    if not is_interrupted(root):
        return None
    with locked(root) as message:
        return message


def create_files(root: Path, files: Mapping[str, str | bytes]) -> None:
    """Creates all the files or none, and never overwrites. `undo` does not take this back."""
    for path in files:
        check_path(path, allow_store=True)
    try:
        missing = [folder for folder in (root, *root.parents) if not folder.exists()]
    except OSError as error:
        raise cannot_write(str(root), error) from error
    try:
        with locked(root):
            disk = Disk(root)
            operations = []
            for path, content in files.items():
                if disk.exists(path):
                    raise UserError(
                        f"Cannot create {path}", "it exists already.", "Move it away first."
                    )
                data = content.encode() if isinstance(content, str) else content
                operations.append(Operation(path, None, data))
            transact(disk, Purpose.CREATE, operations)
    except BaseException:
        for folder in missing:
            with suppress(OSError):
                folder.rmdir()
        raise


def _refuse_after_merge(root: Path, merge: str) -> None:
    if merge and not ((now := merge_in_progress(root)) and now.id == merge):
        raise UserError(
            "Cannot undo",
            "the last write resolved a git merge that is over, and its conflicts would come back.",
            "Nothing was changed. Take the merge back with git.",
            Kind.ATTENTION,
        )


def _is_work(plan: Plan, after: Outcome) -> bool:
    return bool(after.changes or after.bases or after.overlay) or changes_manifest(plan, after)


def _in_order(disk: Disk, operations: Sequence[Operation]) -> list[Operation]:
    """Removals come last, so that a moving file is never absent, unless only its case changes."""
    removed = (operation.path for operation in operations if operation.after is None)
    written = (operation.path for operation in operations if operation.after is not None)
    # What was read under the new spelling is the old file, which is gone by then.
    vacated = set(_respelled(disk, removed, written).values())
    operations = [
        structs.replace(op, before=None) if op.path in vacated else op for op in operations
    ]
    wanted = [operation for operation in operations if operation.before != operation.after]
    for operation in wanted:
        if disk.is_link(operation.path):
            raise UserError(
                f"Cannot write {operation.path}",
                "it is a symbolic link.",
                "Nothing was changed. Put a real file in its place.",
            )
    writes = [operation for operation in wanted if operation.after is not None]
    removals = [operation for operation in wanted if operation.after is None]
    taken = {operation.path.casefold() for operation in writes} if removals else set()
    return [
        *(operation for operation in removals if operation.path.casefold() in taken),
        *writes,
        *(operation for operation in removals if operation.path.casefold() not in taken),
    ]


def _respelled(disk: Disk, removed: Iterable[str], written: Iterable[str]) -> dict[str, str]:
    """Each removed path that is the same file as a written one, where letter case is ignored."""
    old = {path.casefold(): path for path in removed}
    pairs = ((old.get(path.casefold()), path) for path in written) if old else ()
    return {was: now for was, now in pairs if was and was != now and disk.same_file(was, now)}


def _counted_in_files(progress: Progress, files: int) -> Progress:
    """Reports in the files of the Plan. The journal also counts those in `.dbjavagenix`."""
    reported = 0

    def report(done: int, total: int) -> None:
        nonlocal reported
        if (count := done * files // total) > reported:
            reported = count
            progress(count, files)

    return report


def _written(applied: Sequence[Change]) -> Written:
    def paths(*statuses: Status) -> tuple[str, ...]:
        return tuple(change.path for change in applied if change.status in statuses)

    return Written(
        created=paths(Status.NEW, Status.DELETED),
        updated=paths(Status.UPDATE),
        merged=paths(Status.MERGE, Status.CONFLICT),
        removed=paths(Status.ORPHAN),
        moved={change.moved_from: change.path for change in applied if change.moved_from},
    )


def _edited_since(paths: Sequence[str]) -> UserError:
    names = sorted(paths, key=lambda path: (path.startswith(STORE), path))
    return UserError(
        "Cannot undo",
        f"{first_few(names)} changed after the write, and undoing would discard that.",
        "Nothing was changed. Take those edits back first, or use git.",
        Kind.ATTENTION,
    )
