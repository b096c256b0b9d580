"""Runs every check that applies on every table, and gathers what went wrong."""

from contextlib import closing
from dataclasses import dataclass, field

from tests.java.contract import reads, refusals, relations, writes
from tests.java.contract.probe import Probe
from tests.java.contract.store import DRIVER_ERRORS, Store

_CREATING = (
    writes.creates,
    writes.creates_with_defaults,
    refusals.refuses_bad_bodies,
    refusals.refuses_what_the_server_sets,
    refusals.refuses_duplicates,
    refusals.refuses_a_missing_parent,
)
_BY_KEY = (
    writes.deletes,
    writes.ignores_a_key_in_the_body,
    refusals.refuses_to_orphan_children,
    refusals.refuses_a_malformed_key,
)
_UPDATING = (
    writes.replaces,
    writes.clears,
    writes.patches_one_column_at_a_time,
    writes.takes_back_what_it_gave,
    refusals.refuses_bad_replacements,
    refusals.refuses_a_put_without_the_version,
    refusals.refuses_an_unknown_key,
)
_LISTING = (
    reads.lists,
    reads.pages,
    reads.filters_by_equality,
    reads.filters_by_part,
    reads.filters_by_range,
    reads.filters_by_null,
    reads.searches_and_ignores_blanks,
    reads.sorts,
    reads.refuses_bad_queries,
    reads.refuses_an_unknown_parameter,
    reads.keeps_secrets,
    refusals.has_no_other_routes,
)


@dataclass(frozen=True)
class Failure:
    table: str
    check: str
    said: str
    logged: list[str]

    def __str__(self):
        log = "".join(f"\n      log: {line}" for line in self.logged)
        return f"{self.table} {self.check}: {self.said[:900]}{log}"


@dataclass
class Outcome:
    failures: list[Failure] = field(default_factory=list)
    reads_only: dict[str, str] = field(default_factory=dict)
    """The tables for which no valid row could be sent, each with the reason."""


def run(http, database, resources, leave=()):
    """Checks each table that has a route, but those to `leave`. Views come last, to have rows."""
    outcome = Outcome()
    with closing(Store(database, resources)) as store:
        for resource in sorted(resources.values(), key=lambda resource: resource.is_view):
            if not resource.route or resource.table.id in leave:
                continue
            probe = Probe(http, store, resource, resources)
            obstacle = None if resource.is_view else _obstacle(probe)
            if obstacle:
                outcome.reads_only[resource.table.id] = obstacle
            for check in _checks(resource, writable=not (resource.is_view or obstacle)):
                outcome.failures += _attempt(check, probe)
    return outcome


def _obstacle(probe):
    try:
        probe.seed()
        probe.seed()
    except DRIVER_ERRORS as error:
        return f"the database refuses the row that was made for it: {error}"
    return None


def _checks(resource, writable):
    if writable:
        yield from _CREATING
        if resource.key:
            yield from _BY_KEY
            yield from _UPDATING if resource.updatable else ()
    if resource.key:
        yield reads.reads_one
    yield from _LISTING
    for relation in resource.relations if writable else ():
        yield from relations.checks(relation)


def _attempt(check, probe):
    probe.http.trouble()
    try:
        check(probe)
    except (AssertionError, LookupError, TypeError, ValueError, *DRIVER_ERRORS) as error:
        said = str(error) if isinstance(error, AssertionError) else repr(error)
        return [Failure(probe.resource.table.id, check.__name__, said, probe.http.trouble()[-1:])]
    return []
