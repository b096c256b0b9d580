"""What every check works with, and the assertions that they share."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, field

from tests.java.application import Client
from tests.java.contract.resources import Resource
from tests.java.contract.store import Store, without

_LEAKS = re.compile(
    r"\b(select .* from|insert into|update .* set|delete from)\b"
    r"|sqlstate|sqlite_|jdbc|exception|\b(java|org|com)\.\w+\.",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Probe:
    http: Client
    store: Store
    resource: Resource
    resources: dict[str, Resource]

    def rows(self, *order):
        return self.store.rows(self.resource, order)

    def values(self):
        return self.store.values(self.resource)

    def seed(self, **fixed):
        return self.store.seed(self.resource, **fixed)

    def seed_with_neighbours(self):
        """A row, and for each column of a composite key another that differs in it alone."""
        row = self.seed()
        key = {field.column.name for field in self.resource.key}
        groups = [set(foreign.columns) for foreign in self.resource.table.foreign_keys]
        for name in sorted(key):
            differing = {name}.union(*(group for group in groups if name in group))
            self.seed(**{column: row[column] for column in key - differing})
        return row

    def version_of(self, row):
        """What a PUT of that row must have beside its values."""
        resource = self.resource
        if not resource.version:
            return {}
        [stored] = [each for each in self.rows() if resource.key_of(each) == resource.key_of(row)]
        return {resource.field(resource.version).name: stored[resource.version]}

    def listed(self, **query):
        """The rows of one page that is large enough for all."""
        page = self.http.get(self.resource.route, size=200, **query)
        assert page["totalElements"] == len(page["content"]), f"{query}: the count is {page}"
        return [self.resource.parse(body, listed=True) for body in page["content"]]

    @contextmanager
    def changes(self, removed=(), added=0):
        """Insists that the table loses just these rows, and gains as many as said."""
        before, change = self.rows(), _Change()
        yield change
        after = self.rows()
        change.added = without(after, before)
        gone = without(before, after)
        assert gone == list(removed), f"these rows went or changed: {gone}, not {list(removed)}"
        assert len(change.added) == added, f"{added} new rows were wanted, not {change.added}"

    def refuses(self, status, method, path, body=None, query=None, naming=None):
        with self.changes():
            expect_problem(self.http.call(method, path, body, query), status, naming)


@dataclass
class _Change:
    added: list = field(default_factory=list)


def expect_problem(answer, status, naming=None):
    """Insists on problem details that give nothing of the implementation away."""
    answer.expect(status)
    media_type = answer.headers.get_content_type()
    assert media_type == "application/problem+json", f"the type is {media_type}: {answer}"
    problem = answer.json
    assert problem["status"] == status, f"the wrong status in {answer}"
    assert problem["title"], f"no title in {answer}"
    said = str({key: value for key, value in problem.items() if key != "instance"})
    assert not _LEAKS.search(said), f"SQL or a class name in {answer}"
    assert naming is None or naming in said, f"{naming} is not named in {answer}"


def expect_errors(answer, status, *fields):
    """Insists that just these fields are named."""
    expect_problem(answer, status)
    assert answer.json.get("errors", {}).keys() == set(fields), f"not {fields}: {answer}"


def expect_same(actual, wanted, what):
    """Insists that a row has the wanted values, and names those that differ."""
    wrong = [
        f"{name} is {actual[name]!r}, not {value!r}"
        for name, value in wanted.items()
        if actual[name] != value
    ]
    assert not wrong, f"{what}: {'; '.join(wrong)}"


def expect_rows(actual, wanted, what):
    """Insists on the same rows, in any order."""
    extra, missing = without(actual, wanted), without(wanted, actual)
    if extra and missing:
        expect_same(extra[0], missing[0], what)
    assert not extra, f"{what}: {len(extra)} rows too many, such as {extra[0]}"
    assert not missing, f"{what}: {len(missing)} rows are missing, such as {missing[0]}"
