"""What goes into a Plan, and the Plan. Paths are relative to the project, with forward slashes."""

from enum import StrEnum
from pathlib import Path

from msgspec import Struct


class Output(Struct, frozen=True):
    """One generated file of the selected tables. Its table and template identify it."""

    path: str
    table: str
    """Empty for a file shared by the project's tables."""
    layer: str
    template: str
    """Unique within its table; it is the same on flavors that share the template."""
    text: str | None
    """None where this run leaves the file's table alone, so that it was not rendered."""
    needs: tuple[str, ...] = ()
    """The paths of files outside its table that it needs to compile."""
    imports: tuple[str, ...] = ()
    """The simple names of the generated classes outside its table that it uses, sorted."""
    question: str = ""
    """The id of an open question that its text depends on."""


class Edit(Struct, frozen=True):
    """A file without a base that is edited in place: a build file, the recipe."""

    path: str
    layer: str
    before: str | None
    """The text that the edit was made from, or None if there was no file."""
    text: str


class Replacement(Struct, frozen=True):
    """A text that is read in place of a file's own, and that the next write stores."""

    before: bytes | None
    """It holds only while the file has these bytes. None stands for no file."""
    text: str | None
    layer: str = ""
    """Set for a file that the user edits, whose change the Plan shows."""


Overlay = dict[str, Replacement]
"""By path. It lets a run work on files in today's format before any of them is written."""


class TableRecord(Struct, frozen=True, omit_defaults=True):
    """A table as it was when its files were last written, to report later what has changed."""

    columns: dict[str, str]
    """Name to a one-line description, in the table's order."""
    key: tuple[str, ...] = ()
    traits: str = ""
    """A digest of the rest of its definition: comment, foreign keys, indexes."""
    recipe: str = ""
    """A digest of the choices that applied to it."""
    route: str = ""
    features: tuple[str, ...] = ()
    """What its code asks of the shared classes."""


class Renaming(Struct, frozen=True):
    """The old and new names in one table's files, after it or its columns were renamed."""

    table: str
    old_table: str
    classes: dict[str, str] = {}
    """Old qualified name to new."""
    owners: frozenset[str] = frozenset()
    """The simple names, old and new, of the classes that have a member for each column."""
    members: dict[str, str] = {}
    """Fields, components and accessors."""
    columns: dict[str, str] = {}
    sql: dict[str, str] = {}
    """The old name of the table or a column, and the new one as SQL writes it."""
    templates: dict[str, str] = {}
    """Old template to new, for the files of one column, such as its enum."""


class FileRecord(Struct, frozen=True):
    table: str
    layer: str
    template: str
    usual_path: str = ""
    """Where the generator would put it, if the user has moved it from there."""
    imports: tuple[str, ...] = ()
    """The simple names of the generated classes outside its table that its text names, sorted."""


class Moves(Struct, frozen=True):
    """The generated files that the user has renamed or moved."""

    paths: dict[str, str] = {}
    """The generator's path to the user's."""
    classes: dict[str, str] = {}
    """The qualified name of the class at each of the user's paths."""
    since_written: dict[str, str] = {}
    """The qualified names that the bases still have, and what they are now."""
    doubts: dict[str, tuple[str, ...]] = {}
    """Recorded paths without a file, each with the files that it may have become."""
    found: dict[str, str] = {}
    """Recorded paths without a file, each with the file that it has become."""
    by_other_branch: dict[str, str] = {}
    """In a git merge: the qualified names that one branch has, and those that the merge has."""


NO_MOVES = Moves()


class Manifest(Struct, frozen=True):
    generator: str = ""
    tables: dict[str, TableRecord] = {}
    files: dict[str, FileRecord] = {}
    seen: tuple[str, ...] = ()
    """All the database's tables at the last write that changed something, sorted."""

    @property
    def tables_with_files(self) -> set[str]:
        """The empty name stands for the shared files."""
        return {each.table for each in self.files.values()}


class Status(StrEnum):
    ORPHAN = "orphan"
    NEW = "new"
    DELETED = "deleted"
    UNCHANGED = "unchanged"
    FOREIGN = "foreign"
    UPDATE = "update"
    MERGE = "merge"
    CONFLICT = "conflict"


UNSETTLED = (Status.CONFLICT, Status.FOREIGN)
"""The statuses that wait for the user's choice."""


class Side(StrEnum):
    """Whose text settles the conflicting parts of a file."""

    MINE = "mine"
    GENERATED = "generated"


class Change(Struct, frozen=True):
    """One file of a Plan. Its texts have LF line ends and no BOM; the write restores both."""

    path: str
    table: str
    layer: str
    template: str
    status: Status
    disk: str | None
    base: str | None
    generated: str | None
    result: str | None
    """What the file holds once this is applied: None to remove it, marked up for a conflict."""
    ticked: bool
    """Whether the write applies it. Ticking a foreign file or an edited orphan loses its text."""
    moved_from: str | None = None
    held_by: str | None = None
    """What holds it back: a question's id, or the path of a conflict, foreign file or orphan."""
    released: bool = False
    """An orphan that stays on disk and is the user's from now on, or a file that stays deleted."""
    base_from: str | None = None
    """The path that its base and record are stored under, if that is not its own."""
    in_place: bool = False
    """A build file or the recipe, which has no base."""
    reformatted: bool = False
    """An orphan that differs from its base in layout alone."""
    reason: str = ""
    """Why it is, or was, a conflict: one sentence."""
    settled: Status | None = None
    """CONFLICT or FOREIGN, if it was that before the user chose."""
    side: Side | None = None
    """The side that the user chose. None if they edited the merged text instead."""
    needs: tuple[str, ...] = ()
    """The paths of files outside its table that the generated text needs to compile."""
    renamed: tuple[str, str] | None = None
    """The base and the file on disk with the new names, if a rename changes them."""
    renamed_table: bool = False
    """Its table or a column of it is renamed. While it is unsettled, the whole write waits."""
    imports: tuple[str, ...] = ()
    question: str = ""
    required: bool = False
    """It is part of the Plan's overlay, so it cannot be unticked."""

    @property
    def blocks_rename(self) -> bool:
        """The recipe and the manifest can only take new names together with the files."""
        is_asked = self.ticked and bool(self.question)
        return self.renamed_table and (self.status in UNSETTLED or is_asked)

    @property
    def sides(self) -> tuple[str, str, str]:
        """What is merged: the base, the user's text and the generated one."""
        base, mine = self.renamed or (self.base or "", self.disk or "")
        return base, mine, self.generated or ""

    @property
    def edited(self) -> bool:
        """Whether the disk holds text that the generator did not write."""
        disk = self.disk
        return disk is not None and disk != self.base and not (self.in_place or self.reformatted)

    @property
    def applies(self) -> bool:
        """Whether a write carries it out: it is ticked, and nothing holds it back."""
        return self.ticked and self.held_by is None

    @property
    def needs_choice(self) -> bool:
        """Whether it is a conflict or a foreign file, settled or not."""
        return (self.settled or self.status) in UNSETTLED

    @property
    def loses_edits(self) -> bool:
        """Whether ticking the file, or taking the generated side, discards hand-written text."""
        if self.status is Status.ORPHAN:
            return self.edited
        return self.status in UNSETTLED or self.side is Side.GENERATED


class GitMerge(Struct, frozen=True):
    """What a Plan that joins two git branches knows of that merge."""

    id: str
    manifest: str
    """The text on disk. The Plan's `stored` was put together from the branches instead."""
    stranded: tuple[str, ...]
    """The files that git has left where the project's folder was, by their paths from it now."""


class Plan(Struct, frozen=True):
    root: Path
    changes: tuple[Change, ...]
    """Edits first, then by table in the order given, then shared files and orphans."""
    stored: Manifest
    """The manifest on disk when the Plan was made."""
    generator: str
    tables: dict[str, TableRecord]
    """The whole selection, as it is now."""
    seen: tuple[str, ...] = ()
    """All the database's tables, as it is now."""
    outside: frozenset[str] = frozenset()
    """The tables that this run leaves alone."""
    dropped: tuple[str, ...] = ()
    """Paths whose record goes: they are no longer generated and have no file or no base."""
    renamings: tuple[Renaming, ...] = ()
    moves: Moves = NO_MOVES
    merge: GitMerge | None = None
    overlay: Overlay = {}
    """What the Plan has read in place of the files on disk. The write stores it too."""

    @property
    def pending(self) -> tuple[Change, ...]:
        """What a write would do to files."""
        return tuple(change for change in self.changes if change.applies)

    @property
    def resolves_merge(self) -> bool:
        """Whether it joins two git branches."""
        return self.merge is not None

    def lookalikes(self, change: Change) -> tuple[str, ...]:
        """The files that this one may have become, if it is gone."""
        return self.moves.doubts.get(change.base_from or change.path, ())


class Written(Struct, frozen=True):
    """The project's files that a write or an undo changed."""

    created: tuple[str, ...] = ()
    updated: tuple[str, ...] = ()
    merged: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    moved: dict[str, str] = {}
    """Old path to new path. The new path is also among the updated or merged."""
    recovery: str | None = None
    """What became of an interrupted run, if an undo found one and so went no further."""
