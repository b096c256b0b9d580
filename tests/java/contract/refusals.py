"""Checks that bad writes get 400 or 409 and change nothing."""

from tests.java.contract.probe import expect_errors, expect_problem

_BAD_VALUES = {"integer": "many", "decimal": "much", "temporal": "soon", "enum": "no such label"}


def refuses_bad_bodies(probe):
    resource = probe.resource
    body = resource.body(probe.values())
    probe.refuses(400, "POST", resource.route, b'{"')
    for name, bad in _mistakes(resource):
        probe.refuses(400, "POST", resource.route, body | {name: bad}, naming=name)


def refuses_what_the_server_sets(probe):
    resource, stored = probe.resource, probe.seed()
    for field in (each for each in resource.visible if not each.writable):
        if (value := stored[field.column.name]) is not None:
            body = resource.body(probe.values()) | {field.name: field.sent(value)}
            with probe.changes():
                expect_errors(probe.http.call("POST", resource.route, body), 400, field.name)


def refuses_a_put_without_the_version(probe):
    resource, row = probe.resource, probe.seed()
    if version := probe.version_of(row):
        with probe.changes():
            expect_errors(
                probe.http.call("PUT", resource.path(row), resource.body(row)), 400, *version
            )


def refuses_bad_replacements(probe):
    resource = probe.resource
    row = probe.seed()
    checked = {field.name for field in resource.updatable if not field.secret}
    for name, bad in _mistakes(resource):
        if name in checked:
            body = resource.body(row) | {name: bad} | probe.version_of(row)
            probe.refuses(400, "PUT", resource.path(row), body, naming=name)


def refuses_an_unknown_key(probe):
    resource = probe.resource
    path, body = resource.path(probe.seed()), resource.body(probe.values())
    for method, target in (("POST", resource.route), ("PUT", path), ("PATCH", path)):
        for sent in (body | {"nonesuch": 1}, {"nonesuch": {"a": None}} | body):
            with probe.changes():
                expect_errors(probe.http.call(method, target, sent), 400, "nonesuch")


def refuses_a_malformed_key(probe):
    resource = probe.resource
    if resource.key[0].kind.name in _BAD_VALUES:
        probe.refuses(400, "GET", resource.route + "/x" * len(resource.key))


def refuses_duplicates(probe):
    resource = probe.resource
    writable = {field.column.name for field in resource.fields if field.writable}
    partial = [index.columns for index in resource.table.indexes if index.partial]
    for columns in dict.fromkeys(resource.unique_columns):
        if columns and writable.issuperset(columns) and columns not in partial:
            first = probe.seed()
            row = probe.values() | {name: first[name] for name in columns}
            _expect_conflict(probe, row, columns)


def _expect_conflict(probe, row, columns, unnamed=False):
    resource = probe.resource
    with probe.changes():
        answer = probe.http.call("POST", resource.route, resource.body(row))
    expect_problem(answer, 409)
    named = answer.json.get("errors", {}).keys()
    # A row can break two keys at once, of which the database reports one.
    keys = (*resource.unique_columns, *(key.columns for key in resource.table.foreign_keys))
    broken = [each for each in keys if each and set(each) <= set(columns)]
    names = [{resource.field(column).name for column in each} for each in broken]
    assert named in ([set()] if unnamed else names), f"{names} are not named in {answer}"


def refuses_a_missing_parent(probe):
    resource = probe.resource
    # SQLite does not say which key is violated, so a service must check all of them but one.
    checked = [each.columns for each in resource.related("reference")]
    left = [key for key in resource.table.foreign_keys if list(key.columns) not in checked]
    unnamed = left if probe.store.dialect == "sqlite" and left[1:] else []
    for key in resource.table.foreign_keys[:2]:
        row = probe.values()
        parent = probe.resources[key.target]
        absent = probe.store.values(parent)
        for name, target in zip(key.columns, key.target_columns, strict=True):
            row[name] = absent.get(target, 32000)
        _expect_conflict(probe, row, key.columns, key in unnamed)


def refuses_to_orphan_children(probe):
    child = probe.resource
    for key in child.table.foreign_keys[:2]:
        parent = probe.resources[key.target]
        parts = (each for each in parent.relations if each.kind in ("children", "links"))
        goes_too = any((each.through or each.target) == child.table.id for each in parts)
        if not (parent.route and parent.key) or parent.live or goes_too:
            continue
        row = probe.seed()
        pairs = list(zip(key.columns, key.target_columns, strict=True))
        [owner] = [r for r in probe.store.rows(parent) if all(r[t] == row[c] for c, t in pairs)]
        if not probe.store.can_delete(parent, owner):
            probe.refuses(409, "DELETE", parent.path(owner))


def has_no_other_routes(probe):
    resource = probe.resource
    absent = [("POST", resource.route)] if resource.is_view else []
    if not resource.key:
        absent += [(method, f"{resource.route}/1") for method in ("GET", "PUT", "DELETE")]
    elif not resource.updatable and not resource.open_names:
        absent += [("PUT", resource.path(row)) for row in probe.rows()[:1]]
    for method, path in absent:
        probe.http.call(method, path, {} if method[0] == "P" else None).expect(404, 405)


def _mistakes(resource):
    """One field and value for each way to be wrong."""
    found = {}
    for field in resource.fields:
        if not field.writable:
            continue
        length = field.column.type.length
        if field.required and field.column.default is None:
            found["missing"] = (field.name, None)
        if field.kind.name == "text" and length and length < 1000:
            found["too long"] = (field.name, "x" * (length + 1))
        if field.kind.name == "integer":
            found["fraction"] = (field.name, 2.9)
        if field.kind.name == "text" and field.required and field.column.default is None:
            found["blank"] = (field.name, " ")
        if field.kind.name in _BAD_VALUES:
            found[field.kind.name] = (field.name, _BAD_VALUES[field.kind.name])
    return found.values()
