"""Which rows of a table a caller may reach: their tenant's, or their own."""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto

from msgspec import Struct

# By the method of `CurrentCaller`, the parameter's name as a number and as a text.
_NAMES = {
    "tenant": ("tenantId", "tenant"),
    "user": ("userNumber", "userName"),
    "userId": ("userId", "userKey"),
}


class ScopeKind(StrEnum):
    TENANT = auto()
    OWNER = auto()


class CallerValue(Struct, frozen=True):
    """The caller's tenant, name or id, as a parameter of SQL."""

    source: str
    """The method of `CurrentCaller` that gives it."""
    type: str
    """`Long` or `String`."""

    @property
    def name(self) -> str:
        return _NAMES[self.source][self.type == "String"]

    @property
    def java(self) -> str:
        return self.java_as(self.type)

    def java_as(self, type: str) -> str:
        return f"currentCaller.{self.source}({type}.class)"


class Condition(Struct, frozen=True):
    """In SQL: its columns, then `start`, the caller's value and `end`."""

    kind: ScopeKind
    columns: tuple[str, ...]
    start: str
    value: CallerValue
    end: str = ""
    holder: str = ""
    """The id of the table that has the tenant's or owner's column, if that is another one."""
    is_uuid: bool = False
    """Whether that column takes no number, and not every text."""

    @property
    def is_owned(self) -> bool:
        """Whether the table has an owner's column of its own."""
        return self.kind is ScopeKind.OWNER and not self.holder

    def columns_sql(self, prefix: str = "") -> str:
        listed = ", ".join(prefix + each for each in self.columns)
        return f"({listed})" if self.columns[1:] else listed


class Scope(Struct, frozen=True):
    """All its conditions hold for the caller's rows."""

    conditions: tuple[Condition, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.conditions)

    @property
    def values(self) -> list[CallerValue]:
        return values_of([self])

    def sql(
        self, parameter: str, prefix: str = "", escaped: Callable[[str], str] = lambda sql: sql
    ) -> str:
        """In `parameter`, `{name}` and `{index}` stand for those of one of its `values`."""
        marks = {v: parameter.format(name=v.name, index=at) for at, v in enumerate(self.values)}
        return " AND ".join(
            escaped(each.columns_sql(prefix) + each.start) + marks[each.value] + escaped(each.end)
            for each in self.conditions
        )


NO_SCOPE = Scope()


class ScopedKey(Struct, frozen=True):
    """A way from some columns of a row to a table with a scope, which need not be generated."""

    columns: tuple[str, ...]
    sql: str
    """Finds a row there that is another's. It takes those columns, and then `values`."""
    values: tuple[CallerValue, ...]


def values_of(scopes: Iterable[Scope]) -> list[CallerValue]:
    return list(dict.fromkeys(each.value for scope in scopes for each in scope.conditions))
