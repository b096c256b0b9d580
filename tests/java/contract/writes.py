"""Checks of POST, PUT, PATCH and DELETE: SQL must find what was sent, and nothing else."""

import json
import re
from urllib.parse import urlsplit

from tests.java.contract.probe import expect_errors, expect_same

_MERGE_PATCH = {"Content-Type": "application/merge-patch+json"}
_VARYING_DEFAULT = re.compile(r"\w\(|current_|localtime", re.IGNORECASE)


def creates(probe):
    for _ in range(2):  # Values come in two styles, by turns.
        row = probe.values()
        stored = _post(probe, probe.resource.body(row))
        expect_same(stored, lasting(probe, row), "after POST, SQL says")


def creates_with_defaults(probe):
    resource = probe.resource
    values = probe.values()
    owned = {f.column.name: values[f.column.name] for f in resource.fields if f.owned}
    by_sql = probe.store.insert(resource, _least(probe, values) | owned)
    for nulls in ({}, {field.name: None for field in resource.fields if field.writable}):
        row = _least(probe, probe.values())
        stored = _post(probe, nulls | resource.body(row))
        expect_same(stored, lasting(probe, row), "after a sparse POST, SQL says")
        for field in resource.fields:
            name = field.column.name
            if name in row or field.triggered or not field.writable:
                continue
            if _VARYING_DEFAULT.search(field.column.default or ""):
                assert stored[name] is not None, f"{name} did not take its default"
            else:
                expect_same(stored, {name: by_sql[name]}, "after a sparse POST, SQL says")


def replaces(probe):
    old = probe.seed_with_neighbours()
    row = replacement(probe, old)
    stored = _put(probe, old, probe.resource.body(row))
    expect_same(stored, lasting(probe, row), "after PUT, SQL says")
    # MySQL counts no row as changed by this, which must not be taken for a missing row.
    probe.http.put(probe.resource.path(old), probe.resource.body(row) | probe.version_of(old))


def clears(probe):
    resource = probe.resource
    for nulls in ({}, {field.name: None for field in resource.updatable}):
        old = probe.seed()
        new = replacement(probe, old)
        row, wanted = {}, {}
        for field in resource.updatable:
            name = field.column.name
            if field.required and not field.secret:
                row[name] = wanted[name] = new[name]
            else:
                kept = field.secret or field.large or not field.column.nullable
                wanted[name] = old[name] if kept else None
        stored = _put(probe, old, nulls | resource.body(row))
        expect_same(stored, lasting(probe, wanted), "after a sparse PUT, SQL says")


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


def deletes(probe):
    row = probe.seed_with_neighbours()
    path = probe.resource.path(row)
    with probe.changes(removed=[row]):
        probe.http.delete(path)
    probe.refuses(404, "GET", path)
    probe.refuses(404, "DELETE", path)
    if probe.resource.updatable:
        probe.refuses(404, "PUT", path, probe.resource.body(replacement(probe, row)))


def ignores_a_key_in_the_body(probe):
    """Neither PUT nor POST may reach another row through the key in its body."""
    resource = probe.resource
    other, old = probe.seed(), probe.seed()
    key = {field.name: other[field.column.name] for field in resource.key}
    if resource.updatable:
        body = resource.body(replacement(probe, old)) | key | probe.version_of(old)
        probe.http.call("PUT", resource.path(old), body).expect(200, 400)
    body = resource.body(probe.values()) | key
    probe.http.call("POST", resource.route, body).expect(201, 400, 409)
    rows = probe.rows()
    assert other in rows, f"the key in a body led to a change of {other}"
    assert resource.key_of(old) in map(resource.key_of, rows), "PUT changed the row's key"


def _post(probe, body):
    resource = probe.resource
    with probe.changes(added=1) as change:
        answer = probe.http.call("POST", resource.route, body).expect(201)
    [stored] = change.added
    if resource.key:
        expect_same(resource.parse(answer.json), resource.shown(stored), "POST answered")
        location = answer.headers["Location"]
        assert location, f"no Location: {answer}"
        found = resource.parse(probe.http.get(urlsplit(location).path))
        expect_same(found, resource.shown(stored), f"GET {location}")
    else:
        # Without a key there is no row to read back, so only what was sent is known.
        sent = [f.column.name for f in resource.visible if body.get(f.name) is not None]
        expect_same(resource.parse(answer.json), {n: stored[n] for n in sent}, "POST answered")
    return stored


def _put(probe, old, body):
    resource = probe.resource
    others = [row for row in probe.rows() if row != old]
    answer = probe.http.put(resource.path(old), body | probe.version_of(old))
    rows = probe.rows()
    [stored] = [row for row in rows if resource.key_of(row) == resource.key_of(old)]
    rows.remove(stored)
    changed = [row for row in others if row not in rows]
    assert not changed, f"PUT {resource.path(old)} also changed {changed}"
    assert len(rows) == len(others), "PUT added a row"
    expect_same(resource.parse(answer), resource.shown(stored), "PUT answered")
    return stored


def replacement(probe, old):
    """New values under the old key. A foreign key that shares a column with it stays too."""
    kept = {field.column.name for field in probe.resource.key}
    groups = [set(key.columns) for key in probe.resource.table.foreign_keys]
    kept = kept.union(*(group for group in groups if group & kept))
    return probe.values() | {name: old[name] for name in kept}


def _least(probe, row):
    """Only the values that a row cannot do without."""
    resource = probe.resource
    unique = {name for columns in resource.unique_columns for name in columns}
    return {
        field.column.name: row[field.column.name]
        for field in resource.fields
        if field.required
        or (field.writable and field.column.name in unique and _repeats(field.column))
    }


def _repeats(column):
    return column.default is not None and not _VARYING_DEFAULT.search(column.default)


def lasting(probe, row):
    names = {field.column.name for field in probe.resource.fields if not field.triggered}
    return {name: value for name, value in row.items() if name in names}
