"""Which databases and SQL files Connect lists: each of them once."""

from collections.abc import Sequence

from msgspec import structs

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui.flows.connection import place_of
from dbjavagenix_tui.ui.session import Session
from dbjavagenix_tui.ui.source_rows import Offer
from dbjavagenix_tui.workflow.datasources import Source, choose_source, found_sources, saved_source
from dbjavagenix_tui.workflow.user_state import SavedConnection

SAVED = "Saved"


def offers(
    session: Session, typed: Sequence[Source], saved: Sequence[SavedConnection]
) -> list[tuple[str, Offer]]:
    """With their headings. A database stays where it is first named, so Enter takes the same."""
    named = [
        *(("Given", Offer(source)) for source in (*typed, *_named(session))),
        *(("Found in this project", Offer(source)) for source in _found(session)),
        *((SAVED, Offer(saved_source(each), each)) for each in saved),
    ]
    listed: list[tuple[str, Offer]] = []
    for heading, offer in named:
        for index, (its_heading, earlier) in enumerate(listed):
            if _repeats(offer, earlier):
                listed[index] = its_heading, _joined(earlier, offer)
                break
        else:
            listed.append((heading, offer))
    link = session.link
    if link and not any(reads_the_same(link.source, offer.source) for _, offer in listed):
        listed.insert(0, ("Connected", Offer(link.source)))
    return listed


def reads_the_same(one: Source, other: Source) -> bool:
    place = place_of(one)
    return bool(place) and place == place_of(other) and set(one.schemas) == set(other.schemas)


def _repeats(offer: Offer, earlier: Offer) -> bool:
    """Two profiles, two saved names or two passwords for one database are still a choice."""

    def marks(each: Offer) -> tuple[object, ...]:
        address = each.source.address
        return each.source.profile, each.saved and each.saved.name, address and address.password

    differ = any(a and b and a != b for a, b in zip(marks(offer), marks(earlier), strict=True))
    return not differ and reads_the_same(offer.source, earlier.source)


def _joined(earlier: Offer, offer: Offer) -> Offer:
    """The row can still be edited and deleted as the saved connection that it also is."""
    source = earlier.source
    if offer.saved:
        source = structs.replace(source, name=source.profile or offer.saved.name)
    return Offer(source, offer.saved or earlier.saved, (*earlier.also_from, offer.source.origin))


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
