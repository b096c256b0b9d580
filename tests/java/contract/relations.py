"""Checks of each relation that the recipe has, against the rows that SQL gives."""

import re
from functools import partial, update_wrapper

from pluralizer import Pluralizer

from tests.java.contract.probe import expect_errors, expect_problem, expect_rows, expect_same
from tests.java.contract.resources import as_parameter


def checks(relation):
    for check in _CHECKS[relation.kind]:
        bound = update_wrapper(partial(check, relation=relation), check)
        bound.__name__ += f" ({relation.name})"
        yield bound


def _pointing(holder, columns, target, row):
    """The values by which a row of `holder` refers to that row of `target`."""
    return {own: row[other] for own, other in holder.referred(columns, target)}


def _expect_reference(found, target, row):
    assert found.keys() == {"id", "label"}, f"a reference is {found}"
    parts = found["id"].values() if len(target.key) > 1 else [found["id"]]
    key = tuple(field.kind.read(part) for field, part in zip(target.key, parts, strict=True))
    assert key == target.key_of(row), f"{found} is not the row {row}"
    label = found["label"]
    for value in sorted(map(as_parameter, target.shown(row).values()), key=len, reverse=True):
        label = label.replace(value, "")
    assert found["label"].strip(), f"{found} has no label"
    assert not label.strip(), f"the label of {found} is not made of {target.shown(row)}"


def _listed_body(probe, row):
    resource = probe.resource
    bodies = probe.http.get(resource.route, size=200)["content"]
    wanted = resource.shown(row, listed=True)
    return next(each for each in bodies if resource.parse(each, listed=True) == wanted)


def shows_the_row_referred_to(probe, relation):
    resource, target = probe.resource, probe.resources[relation.target]
    other = probe.store.seed(target)
    row = probe.seed(**_pointing(resource, relation.columns, target, other))
    body = _listed_body(probe, row)
    _expect_reference(body[relation.name], target, other)
    if resource.key:
        assert probe.http.get(resource.path(row))[relation.name] == body[relation.name]
    if all(resource.field(name).column.nullable for name in relation.columns):
        empty = probe.seed(**dict.fromkeys(relation.columns))
        assert _listed_body(probe, empty)[relation.name] is None
    if target.live and target.route:
        probe.http.delete(target.path(other))
        if row in probe.rows():
            assert _listed_body(probe, row)[relation.name] is None, "a deleted row is shown"


class _Family:
    """Parents, and the rows of their children's or their links' table."""

    def __init__(self, probe, relation):
        self.probe, self.relation, self.parent = probe, relation, probe.resource
        self.table = probe.resources[relation.through or relation.target]

    def post(self, name, entries):
        return self.probe.http.call("POST", self.parent.route, self.body() | {name: entries})

    def body(self):
        return self.parent.body(self.probe.values())

    def created(self, name, entries):
        return self.parent.parse(self.post(name, entries).expect(201).json)

    def rows(self, parent):
        own = _pointing(self.table, self.relation.columns, self.parent, parent).items()
        return [row for row in self.probe.store.rows(self.table) if row.items() >= own]

    def new_entry(self):
        values = self.probe.store.values(self.table)
        return self.table.body({k: v for k, v in values.items() if k not in self.relation.columns})

    def expect_nothing_stored(self, name, entries, status, *fields):
        before = self.probe.store.rows(self.table)
        body = self.body() | {name: entries}
        with self.probe.changes():
            answer = self.probe.http.call("POST", self.parent.route, body)
        expect_errors(answer, status, *fields)
        assert self.probe.store.rows(self.table) == before

    def expect_list_rules(self, name, entries):
        """Takes a list of one."""
        http, parent = self.probe.http, self.created(name, entries)
        path, before = self.parent.path(parent), self.rows(parent)
        if self.parent.updatable:
            http.patch(path, {})
            http.put(path, self.parent.body(parent) | self.probe.version_of(parent))
            assert self.rows(parent) == before != [], "a request without the list changed it"
            expect_errors(http.call("PATCH", path, {name: entries * 1001}), 400, name)
            for nothing in ([], None):
                assert http.patch(path, {name: nothing})[self.relation.name] == []
                assert self.rows(parent) == []
                parent = self.created(
                    name, entries if self.relation.through else [self.new_entry()]
                )
                path = self.parent.path(parent)
        if self.parent.live:
            self._expect_hidden(parent)
        else:
            self._expect_deleted(parent)

    def _expect_hidden(self, parent):
        http, store, path = self.probe.http, self.probe.store, self.parent.path(parent)
        whole, rows = http.get(path)[self.relation.name], self.rows(parent)
        http.delete(path)
        column, live = self.parent.live
        store.change(self.parent, parent, **{column: None if live == "null" else live})
        assert (http.get(path)[self.relation.name], self.rows(parent)) == (whole, rows)

    def _expect_deleted(self, parent):
        http, store, path = self.probe.http, self.probe.store, self.parent.path(parent)
        key, name = self.table.foreign_key(self.relation.columns), self.relation.name
        count, rows = store.count(self.table), self.rows(parent)
        if self.relation.through or self.relation.on_delete or (key and key.cascades):
            http.delete(path)
            assert self.rows(parent) == []
            assert store.count(self.table) == count - bool(key or not self.table.live)
        else:
            with self.probe.changes():
                expect_errors(http.call("DELETE", path), 409, name)
            assert self.rows(parent) == rows


def writes_children(probe, relation):
    family, name = _Family(probe, relation), relation.name
    child, entries = family.table, [family.new_entry() for _ in range(3)]
    parent = family.created(name, entries[:2])
    path = family.parent.path(parent)
    shown = probe.http.get(path)[name]
    stored = [child.shown(row) for row in family.rows(parent)]
    assert len(stored) == 2
    expect_rows([child.parse(each) for each in shown], stored, "the children")
    if not family.parent.updatable:
        return
    free = [f for f in child.updatable if f.column.name not in relation.columns and not f.secret]
    spare = family.new_entry()
    changed = {f.name: spare[f.name] for f in free if not f.triggered}
    probe.http.patch(path, {name: [shown[1] | changed, entries[2]]})
    keys = [child.key_of(child.parse(each)) for each in shown]
    now = {child.key_of(row): row for row in family.rows(parent)}
    assert len(now) == 2
    assert keys[0] not in now, "a child that is missing from the list stays"
    expect_same(child.body(now[keys[1]]), changed, "after a change of a child, SQL says")


def refuses_bad_children(probe, relation):
    family, name = _Family(probe, relation), relation.name
    child = family.table
    own = [f for f in child.fields if f.column.name not in relation.columns and f.required]
    for field in [each for each in own if each.column.default is None][:2]:
        entries = [family.new_entry(), family.new_entry() | {field.name: None}]
        family.expect_nothing_stored(name, entries, 400, f"{name}[1].{field.name}")
    for key in child.table.foreign_keys:
        if len(key.columns) == 1 and key.columns[0] not in relation.columns:
            field = child.field(key.columns[0])
            made = field.kind.make(32000)
            absent = 32000 if isinstance(made, int) else made
            entries = [family.new_entry(), family.new_entry() | {field.name: absent}]
            family.expect_nothing_stored(name, entries, 409, f"{name}[1].{field.name}")
    entries = [family.new_entry() | {"nonesuch": 1}]
    family.expect_nothing_stored(name, entries, 400, f"{name}[0].nonesuch")

    theirs, ours = (family.created(name, [family.new_entry()]) for _ in range(2))
    [entry] = probe.http.get(family.parent.path(theirs))[name]
    parent_keys = {child.field(column).name for column in relation.columns}
    bare = {key: value for key, value in entry.items() if key not in parent_keys}
    before = probe.store.rows(child)
    for stolen in (entry, *[bare] * parent_keys.isdisjoint(each.name for each in child.key)):
        if family.parent.updatable:
            answer = probe.http.call("PATCH", family.parent.path(ours), {name: [stolen]})
            expect_problem(answer, answer.expect(400, 409).status, f"{name}[0]")
    assert probe.store.rows(child) == before, "another parent's child was changed"


def keeps_the_rules_for_children(probe, relation):
    family = _Family(probe, relation)
    family.expect_list_rules(relation.name, [family.new_entry()])


def writes_links(probe, relation):
    family, target = _Family(probe, relation), probe.resources[relation.target]
    *start, last = re.split("(?=[A-Z])", relation.name)
    one = "".join((*start, Pluralizer().singular(last), "Id"))
    name, [column] = f"{one}s", relation.target_columns
    rows = [probe.store.seed(target) for _ in range(3)]
    a, b, c = (target.key_of(row)[0] for row in rows)

    def expect(parent, *wanted):
        assert sorted(row[column] for row in family.rows(parent)) == sorted(wanted)
        shown = probe.http.get(family.parent.path(parent))[relation.name]
        assert len(shown) == len(wanted)
        for each in shown:
            [row] = [r for r in rows if as_parameter(target.key_of(r)[0]) == str(each["id"])]
            _expect_reference(each, target, row)

    parent, other = family.created(name, [a, b, a]), family.created(name, [c])
    expect(parent, a, b)
    for keys, found in (([a], [parent]), ([b, c], [parent, other])):
        listed = probe.listed(**{one: [*map(as_parameter, keys)]})
        assert sorted(map(family.parent.key_of, listed)) == sorted(map(family.parent.key_of, found))
    for keys in ([b, c], [a]) if family.parent.updatable else ():
        probe.http.patch(family.parent.path(parent), {name: keys})
        expect(parent, *keys)
    absent = probe.store.values(target).get(target.key[0].column.name, 32000)
    family.expect_nothing_stored(name, [a, absent], 409, f"{name}[1]")
    family.expect_list_rules(name, [b])
    if target.live:
        probe.http.delete(target.path(rows[2]))
        assert probe.http.get(family.parent.path(other))[relation.name] == []
        assert probe.listed(**{one: as_parameter(c)}) == []
        family.expect_nothing_stored(name, [c], 409, f"{name}[0]")


def _by_key(resource, row):
    return {each.name: as_parameter(row[each.column.name]) for each in resource.key}


def reads_the_tree(probe, relation):
    resource = probe.resource

    def below(parent):
        return _pointing(resource, relation.columns, resource, parent)

    def parents():
        found, waiting = {}, [(None, each) for each in probe.http.get(f"{resource.route}/tree")]
        for above, node in waiting:
            children = node.pop(relation.name)
            key = resource.key_of(resource.parse(node, listed=True))
            assert key not in found, f"{key} is in the tree twice"
            found[key] = above
            waiting += ((key, each) for each in children)
        assert found.keys() == set(map(resource.key_of, probe.rows())), "rows are missing"
        return found

    nullable = all(resource.field(name).column.nullable for name in relation.columns)
    root = probe.seed(**dict.fromkeys(relation.columns if nullable else ()))
    child = probe.seed(**below(root))
    leaf = probe.seed(**below(child))
    found = parents()
    keys = [*map(resource.key_of, (root, child, leaf))]
    assert [found[key] for key in keys[not nullable :]] == [None, *keys[:2]][not nullable :]

    [only] = probe.http.get(f"{resource.route}/tree", **_by_key(resource, child))
    assert only.pop(relation.name) == [], "a filter on the tree is ignored"
    assert resource.key_of(resource.parse(only, listed=True)) == keys[1]

    names = [resource.field(column).name for column in relation.columns]
    for ancestor in (root, leaf):
        with probe.changes():
            answer = probe.http.call("PATCH", resource.path(root), resource.body(below(ancestor)))
        expect_errors(answer, 400, *names)
    probe.store.change(resource, root, **below(leaf))
    assert [parents()[key] for key in keys].count(None) == 1
    probe.http.patch(resource.path(probe.seed()), resource.body(below(leaf)))


_CHECKS = {
    "reference": (shows_the_row_referred_to,),
    "children": (writes_children, refuses_bad_children, keeps_the_rules_for_children),
    "links": (writes_links,),
    "tree": (reads_the_tree,),
}
