"""Which databases and SQL files Connect lists: each of them once."""

from collections.abc import Sequence

from msgspec import structs

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui.connect.connection import place_of
from dbjavagenix_tui.ui.connect.source_rows import ListedSource
from dbjavagenix_tui.ui.session import Session
from dbjavagenix_tui.workflow.sources.datasources import (
    Source,
    choose_source,
    found_sources,
    saved_source,
)
from dbjavagenix_tui.workflow.sources.user_state import SavedConnection

SAVED = "Saved"


def listed_sources(
    session: Session, typed: Sequence[Source], saved: Sequence[SavedConnection]
) -> list[tuple[str, ListedSource]]:
    """Each source with its heading. A database that is named twice is listed at its first place."""
    named = [
        *(("Given", ListedSource(source)) for source in (*typed, *_named(session))),
        *(("Found in this project", ListedSource(source)) for source in _found(session)),
        *((SAVED, ListedSource(saved_source(each), each)) for each in saved),
    ]
    listed: list[tuple[str, ListedSource]] = []
    for heading, entry in named:
        for index, (its_heading, earlier) in enumerate(listed):
            if _repeats(entry, earlier):
                listed[index] = its_heading, _joined(earlier, entry)
                break
        else:
            listed.append((heading, entry))
    loaded = session.loaded
    if loaded and not any(reads_the_same(loaded.source, entry.source) for _, entry in listed):
        listed.insert(0, ("Connected", ListedSource(loaded.source)))
    return listed


def reads_the_same(one: Source, other: Source) -> bool:
    place = place_of(one)
    return bool(place) and place == place_of(other) and set(one.schemas) == set(other.schemas)


def _repeats(entry: ListedSource, earlier: ListedSource) -> bool:
    """Whether two rows are duplicates. Different profiles, saved names or passwords are not."""

    def marks(each: ListedSource) -> tuple[object, ...]:
        address = each.source.address
        return each.source.profile, each.saved and each.saved.name, address and address.password

    differ = any(a and b and a != b for a, b in zip(marks(entry), marks(earlier), strict=True))
    return not differ and reads_the_same(entry.source, earlier.source)


def _joined(earlier: ListedSource, entry: ListedSource) -> ListedSource:
    """One row for two duplicates. If either is a saved connection, it can be edited as that."""
    source = earlier.source
    if entry.saved:
        source = structs.replace(source, name=source.profile or entry.saved.name)
    return ListedSource(
        source, entry.saved or earlier.saved, (*earlier.also_from, entry.source.origin)
    )


def _found(session: Session) -> list[Source]:
    return [
        structs.replace(each, schemas=tuple(dict.fromkeys((*each.schemas, *session.schemas))))
        for each in found_sources(session.workspace)
    ]


def _named(session: Session) -> list[Source]:
    """The database or the SQL that the command line names."""
    in_project = session.workspace and (session.profile or session.engine)
    if not (session.url or session.sql or in_project):
        return []
    try:
        named = session.url, session.profile, session.schemas, session.sql, session.engine
        return [choose_source(session.workspace, *named)]
    except UserError as error:
        flag = "--url" if session.url else "--profile" if session.profile else "--sql"
        return [Source(flag, "the command line", "", None, f"{error.cause} {error.fix}")]
