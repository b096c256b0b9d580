"""Checks of reading, paging, filtering and sorting, each against the rows that SQL gives."""

from math import ceil

from tests.java.contract.probe import expect_errors, expect_rows, expect_same
from tests.java.contract.resources import as_parameter

_PAGING = ("page", "size", "sort")


def reads_one(probe):
    resource = probe.resource
    for row in probe.rows()[-3:]:
        answer = probe.http.get(resource.path(row))
        expect_same(resource.parse(answer), resource.shown(row), f"GET {resource.path(row)}")


def lists(probe):
    resource = probe.resource
    rows = probe.rows(*((key, "asc") for key in resource.key))
    stored = [resource.shown(row, listed=True) for row in rows]
    listed = probe.listed()
    expect_rows(listed, stored, "the list")
    assert not resource.key or listed == stored, "the list is not in key order"


def pages(probe):
    resource, total = probe.resource, len(probe.rows())
    first = probe.http.get(resource.route)
    wanted = {"page": 0, "size": 20, "totalElements": total, "totalPages": ceil(total / 20)}
    assert first == wanted | {"content": first["content"]}, f"the first page is {first}"
    assert len(first["content"]) == min(total, 20), "the first page is not full"

    size = total // 2 + 1
    walked = []
    for number in range(3):
        page = probe.http.get(resource.route, page=number, size=size)
        wanted = {"page": number, "size": size, "totalElements": total}
        expect_same(page, wanted | {"totalPages": ceil(total / size)}, f"page {number}")
        walked += (resource.parse(body, listed=True) for body in page["content"])
    expect_rows(walked, probe.listed(), "page after page")

    large = probe.http.call("GET", resource.route, query={"size": 201}).expect(200, 400)
    assert large.status == 400 or large.json["size"] == 200, f"no limit to the size: {large}"


def filters_by_equality(probe):
    for field, rows, values in _searchable(probe):
        parameter = f"{field.name}Equals" if field.name in _PAGING else field.name
        value = values[len(values) // 2]
        _expect_filtered(probe, rows, field, parameter, value, value.__eq__)


def filters_by_part(probe):
    needles = ["_", "%", "\\", "!", "'é中", "plain"]
    for field, rows, values in _searchable(probe):
        if field.kind.name != "text":
            continue
        for needle in needles:
            parameter = f"{field.name}Contains"
            sent = needle.replace("plain", "pLAIn")
            _expect_filtered(probe, rows, field, parameter, sent, lambda v, n=needle: n in v)
        if any("plain" in value for value in values):
            needles = needles[:1]  # One column of a table gets them all.


def filters_by_range(probe):
    for field, rows, values in _searchable(probe):
        if field.kind.name == "temporal":
            middle = sorted(values)[len(values) // 2]
            _expect_filtered(probe, rows, field, f"{field.name}From", middle, middle.__le__)
            _expect_filtered(probe, rows, field, f"{field.name}To", middle, middle.__ge__)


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


def sorts(probe):
    for position, (field, _, _) in enumerate(_searchable(probe)):
        name = field.column.name
        for direction in ("desc",) if position else ("desc", "asc"):
            sort = f"{field.name},{direction}"
            listed = [row[name] for row in probe.listed(sort=sort)]
            stored = [row[name] for row in probe.rows((field, direction))]
            assert listed == stored, f"sort={sort} gave {listed}, not {stored}"


def refuses_bad_queries(probe):
    resource = probe.resource
    route = resource.route
    probe.refuses(400, "GET", route, query={"sort": "nonesuch,asc"}, naming="nonesuch")
    probe.refuses(400, "GET", route, query={"page": "first"})
    for field in resource.visible[:1]:
        probe.refuses(400, "GET", route, query={"sort": f"{field.name},asc; --"})
    for field, _, _ in _searchable(probe):
        if field.kind.name != "text" and field.name not in _PAGING:
            probe.refuses(400, "GET", route, query={field.name: "?"}, naming=field.name)
            break


def refuses_an_unknown_parameter(probe):
    answer = probe.http.call("GET", probe.resource.route, query={"nonesuch": "1"})
    expect_errors(answer, 400, "nonesuch")


def keeps_secrets(probe):
    route, total = probe.resource.route, len(probe.rows())
    for field in probe.resource.fields:
        if field.secret:
            probe.refuses(400, "GET", route, query={"sort": field.name})
            for parameter in (field.name, f"{field.name}Contains"):
                answer = probe.http.call("GET", route, query={parameter: "guess"}).expect(200, 400)
                ignored = answer.status == 400 or answer.json["totalElements"] == total
                assert ignored, f"a secret can be filtered on: {answer}"


def _searchable(probe):
    """Each column that can be filtered and sorted on, the rows, and its values in them."""
    rows = [probe.resource.shown(row, listed=True) for row in probe.rows()]
    for field in probe.resource.visible:
        if probe.resource.live and field.column.name == probe.resource.live[0]:
            continue
        values = [row.get(field.column.name) for row in rows]
        values = [value for value in values if value not in (None, "")]
        if field.kind.searchable and values:
            yield field, rows, values


def _expect_filtered(probe, rows, field, parameter, value, matches):
    name = field.column.name
    wanted = [row for row in rows if row[name] is not None and matches(row[name])]
    text = as_parameter(value)
    expect_rows(probe.listed(**{parameter: text}), wanted, f"?{parameter}={text}")
