"""The generated test of a table. All names of properties are as JSON spells them."""

from msgspec import Struct

from dbjavagenix_tui.codegen.java.types import JavaType


class Parent(Struct, frozen=True):
    """The row that a foreign key refers to."""

    variable: str
    test: JavaType | None
    """The test whose sample makes it. Without one, the `query` finds a stored row."""
    query: str = ""


class Value(Struct, frozen=True):
    """One property of a request."""

    name: str
    java: tuple[str, ...]
    """For a new row and, if an update changes it, for that."""
    method: str = "with"
    """Of `CrudSample`."""
    column: str = ""
    """Where SQL is to find it."""
    guessed: bool = False
    """A CHECK that was not understood may refuse it."""
    listed: bool = True


class Identity(Struct, frozen=True):
    """The caller's tenant or id, unless the test has one already."""

    kind: str
    """`Tenant` or `User`."""
    java: str
    test: JavaType | None = None
    """The test whose sample makes the row that it is the key of. That comes before all else."""


class Sample(Struct, frozen=True):
    """A valid row."""

    parents: tuple[Parent, ...] = ()
    values: tuple[Value, ...] = ()
    identities: tuple[Identity, ...] = ()


class ListTest(Struct, frozen=True):
    """Saves one child or link with its owner."""

    title: str
    sent: str
    shown: str
    table: str
    sample: Sample
    """A child's. A link has one value, which is the key of its target."""
    is_link: bool


class TableTest(Struct, frozen=True, kw_only=True):
    verbs: dict[str, str]
    """By operation, for those that can be tested."""
    sample: Sample | None
    """None where no request creates a row."""
    references: Sample = Sample()
    """The foreign keys that a row need not have."""
    lists: tuple[ListTest, ...] = ()
    key_filters: tuple[tuple[str, str], ...] = ()
    """The parameters by which the list finds a row, each with its property."""
    rows: str
    """The list in a page."""
    reference_key: str
    """The key in a reference to a row."""
    required: str = ""
    """A property without which a POST is refused."""
    version: str = ""
    guarded: tuple[str, ...] = ()
    """The operations that Spring Security refuses to a caller without a right."""
    is_single: bool = False
    """Whether a caller can have only one row, as in the table of tenants."""
    scopes: tuple[str, ...] = ()
    """The kinds of Identity that must match, for a caller to reach a row."""

    @property
    def others(self) -> list[JavaType]:
        """The tests whose samples it uses."""
        samples = (self.sample or Sample(), self.references, *(each.sample for each in self.lists))
        tests = [p.test for each in samples for p in each.parents]
        tests += [identity.test for each in samples for identity in each.identities]
        return list(dict.fromkeys(filter(None, tests)))
