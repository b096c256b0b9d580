"""Checks of what `api = 2` adds to every table."""

import json

from tests.java.contract.probe import expect_errors, expect_rows, expect_same
from tests.java.contract.writes import lasting, replacement

_MERGE_PATCH = {"Content-Type": "application/merge-patch+json"}


def patches_one_column_at_a_time(probe):
    resource = probe.resource
    old = probe.seed_with_neighbours()
    new = replacement(probe, old)
    grouped = {c for key in resource.table.foreign_keys if key.columns[1:] for c in key.columns}
    for field in resource.updatable[:12]:
        name = field.column.name
        if name in grouped or field.triggered:
            continue
        for value in (new[name], *[None] * field.column.nullable):
            old = _patch(probe, old, {field.name: field.sent(value)}, {name: value})
        if not field.column.nullable:
            with probe.changes():
                answer = probe.http.call("PATCH", resource.path(old), {field.name: None})
            expect_errors(answer, 400, field.name)


def _patch(probe, old, body, changed):
    resource = probe.resource
    answer = probe.http.call("PATCH", resource.path(old), body, headers=_MERGE_PATCH).expect(200)
    [stored] = [row for row in probe.rows() if resource.key_of(row) == resource.key_of(old)]
    kept = {f.column.name: old[f.column.name] for f in resource.updatable}
    for field in (
        each for each in resource.fields if each.embedded and changed.get(each.column.name)
    ):
        # The nulls in a patch's arrays stay, and its objects have all the stored keys.
        changed = {field.column.name: field.kind.read(json.dumps(body[field.name]))}
    expect_same(stored, lasting(probe, kept | changed), f"after PATCH {body}, SQL says")
    expect_same(resource.parse(answer.json), resource.shown(stored), "PATCH answered")
    return stored


def takes_back_what_it_gave(probe):
    resource = probe.resource
    old = probe.seed()
    body = probe.http.get(resource.path(old))
    probe.http.put(resource.path(old), body)
    [stored] = [row for row in probe.rows() if resource.key_of(row) == resource.key_of(old)]
    kept = {each.column.name: old[each.column.name] for each in resource.updatable}
    expect_same(stored, lasting(probe, kept), "after a PUT of what GET gave, SQL says")


def refuses_an_unknown_key(probe):
    resource = probe.resource
    path, body = resource.path(probe.seed()), resource.body(probe.values())
    for method, target in (("POST", resource.route), ("PUT", path), ("PATCH", path)):
        for sent in (body | {"nonesuch": 1}, {"nonesuch": {"a": None}} | body):
            with probe.changes():
                expect_errors(probe.http.call(method, target, sent), 400, "nonesuch")


def refuses_an_unknown_parameter(probe):
    answer = probe.http.call("GET", probe.resource.route, query={"nonesuch": "1"})
    expect_errors(answer, 400, "nonesuch")


def filters_by_null(probe):
    resource = probe.resource
    rows = probe.rows()
    marker = resource.live and resource.live[0]
    nullable = [f for f in resource.visible if f.column.nullable and f.column.name != marker]
    for field in nullable[:6]:
        for wanted in (True, False):
            found = (row for row in rows if (row[field.column.name] is None) is wanted)
            listed = probe.listed(**{f"{field.name}IsNull": str(wanted).lower()})
            expect_rows(listed, [resource.shown(row, True) for row in found], f"{field.name}IsNull")


def searches_and_ignores_blanks(probe):
    resource = probe.resource
    marker = resource.live and resource.live[0]
    texts = [f for f in resource.visible if f.kind.name == "text" and f.column.name != marker]
    rows = [resource.shown(row, listed=True) for row in probe.rows()]
    for needle in ("7 PLAIN", "%_") if texts else ():
        found = [r for r in rows if any(needle.lower() in (r[f.column.name] or "") for f in texts)]
        expect_rows(probe.listed(q=needle), found, f"q={needle}")
    for field in (each for each in texts[:1] if each.name not in ("page", "size", "sort", "q")):
        blank = {field.name: ["", " "], f"{field.name}Contains": "", "q": " "}
        expect_rows(probe.listed(**blank), rows, "blank filters")


READS = (refuses_an_unknown_parameter, filters_by_null, searches_and_ignores_blanks)
WRITES = (patches_one_column_at_a_time, takes_back_what_it_gave, refuses_an_unknown_key)
