"""What a table's requests, responses, filters and paths hold, and how each part is checked."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.api.keys import WHOLE_NUMBERS
from dbjavagenix_tui.codegen.engines.dialect import has_zero_default
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.escaping import java_string, one_line
from dbjavagenix_tui.codegen.java.types import BOOLEAN, NUMBERS, TEMPORALS, Family, ValueType
from dbjavagenix_tui.codegen.model import (
    Dto,
    JavaType,
    Member,
    Operator,
    PathPart,
    Platform,
    Property,
)
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.codegen.recipe.style import Paging
from dbjavagenix_tui.schema.model import SqlType, Table

# A constructor takes at most 255 parameters, with `this`.
_MAX_COMPONENTS = 254
_PAGING = ("page", "size", "sort")
# What a controller's methods already have a use for.
_CONTROLLER_NAMES = ("request", "service")
_SIZED = (Family.TEXT, Family.BINARY)
_ISO = {Family.DATE: "DATE", Family.TIME: "TIME", Family.TIMESTAMP: "DATE_TIME"}
_HEADERS = ("date", "dnt", "expect", "forwarded", "pragma", "te", "traceparent", "via", "warning")
_LOCAL_TIMES = ("LocalDate", "LocalTime", "LocalDateTime")
_EMAIL = re.compile(r"^(?!(?:is|has|send|show|notify|allow)_)(?:\w+_)?e_?mail(?:_address)?$")
_AS_STRING = "@JsonFormat(shape = JsonFormat.Shape.STRING)"
UNLESS_NULL = "@JsonInclude(JsonInclude.Include.NON_NULL)"
"""For a member that a list leaves out."""

_T = TypeVar("_T")
TypedProperties = Sequence[tuple[Property, ValueType]]
"""Properties, each with what its type allows."""


def member(
    name: str,
    source: Property | None,
    annotations: Iterable[str] = (),
    operator: Operator = Operator.EQUALS,
    type: JavaType | None = None,
    value: str = "",
) -> Member:
    """Of a record. `value` is Java for one that is no column."""
    name, accessor, read = _spellings(name)
    return Member(
        name, source, accessor, read, _shared(tuple(annotations)), operator, _shared(type), value
    )


@lru_cache(maxsize=4096)
def _spellings(name: str) -> tuple[str, str, str]:
    return name, naming.accessor_of(name), f"{name}()"


@lru_cache(maxsize=4096)
def _shared(value: _T) -> _T:
    """One object for equal values, which recur in most tables."""
    return value


class DtoMaker(Struct, frozen=True):
    options: Options
    platform: Platform
    support: Mapping[str, JavaType]
    large_ids: frozenset[str] = frozenset()
    """The names of a table's properties that refer to a key which is made large."""

    def request(
        self,
        name: JavaType,
        table: Table,
        typed: TypedProperties,
        version: Property | None,
        keyed: bool = False,
        others: Iterable[Member] = (),
    ) -> Dto:
        """With `keyed`, an update takes the key from it."""
        parts = []
        for each, value in typed:
            in_body = keyed and each.key
            checks = self._checks(each, value)
            if in_body and each.required:
                checks = (_presence(each), *checks[1:])
            elif in_body:
                checks = (f"@NotNull(groups = {self.support['OnUpdate']}.class)", *checks)
            parts.append(self._sent(table, each, checks, each is version or in_body))
        return self._dto(name, [*filter(None, parts), *others], self.options.extends.request)

    def entry(
        self,
        name: JavaType,
        table: Table,
        typed: TypedProperties,
        version: Property | None,
        parent: Collection[Property],
        others: Iterable[Member],
    ) -> Dto:
        """A row in its parent's request, which may be new or not. `parent` is the foreign key."""
        parts = []
        for each, value in typed:
            checks = () if each.read_only and each.key else self._checks(each, value)
            needed = each.required and each not in parent and (each.key or not each.kept)
            checks = (*[_presence(each)] * needed, *checks[each.required :])
            parts.append(self._sent(table, each, checks, each is version or each.key))
        return self._dto(name, [*filter(None, parts), *others], self.options.extends.request)

    def _sent(
        self, table: Table, each: Property, checks: Sequence[str], identifies: bool
    ) -> Member | None:
        """What the server sets is there only to be refused in a POST, and to go back in a PUT."""
        if each.read_only and not identifies:
            return None if each.secret else member(each.name, each, self._echo(each, checks))
        return member(each.name, each, (*checks, *self._exact(each), *self._json(table, each)))

    def _echo(self, each: Property, checks: Sequence[str]) -> tuple[str, ...]:
        return (*checks, *self._format(each), *hidden(self.options))

    def _exact(self, each: Property) -> Iterator[str]:
        """For the types into which Jackson would read a value by dropping a part of it."""
        name, json = each.java_type.removesuffix("[]"), self.platform.json
        formatted = self.options.date_format or json.date_pattern or name in json.time_formats
        if name in WHOLE_NUMBERS or (name in _LOCAL_TIMES and not formatted):
            yield f"@{self.support['Lossless']}{'.Each' * (name != each.java_type)}"

    def response(
        self, name: JavaType, table: Table, typed: TypedProperties, others: Iterable[Member] = ()
    ) -> Dto:
        shown = (each for each, _ in typed if not each.secret)
        parts = [member(p.name, p, (*self._shown(table, p), *self._json(table, p))) for p in shown]
        return self._dto(name, [*parts, *others], self.options.extends.response)

    def _shown(self, table: Table, each: Property) -> Iterator[str]:
        if each.large:
            yield UNLESS_NULL
        elif self.options.openapi and not each.column.nullable:
            yield from ["@NotNull"] * (not has_zero_default(each.column))
        if each.is_wide and _is_id(table, each) and not self._is_string(table, each):
            yield f"@{self.support['Lossless']}"

    def filter(
        self, name: JavaType, table: Table, typed: TypedProperties, others: Sequence[Member] = ()
    ) -> Dto:
        shown = [(each, value) for each, value in typed if not each.secret]
        own = {each.name for each in others}
        taken = naming.Names((*own, *(each.name for each, _ in shown)))
        parts = []
        reserved = _paging_names(self.options.paging) | own
        for each, value in shown:
            for suffix, operator in _comparisons(table, each, value, reserved):
                usual = each.name + suffix
                free = taken.claim(usual) if suffix else usual
                if operator is Operator.IS_NULL:
                    parts.append(member(free, each, (), operator, BOOLEAN.java))
                else:
                    type = self._filter_type(each, value, operator)
                    parts.append(member(free, each, self._filter_parsing(value), operator, type))
        return self._dto(name, [*parts, *others], self.options.extends.filter)

    def _filter_type(self, each: Property, value: ValueType, operator: Operator) -> JavaType | None:
        """A collection, for a filter that can be repeated. In a List a blank value counts."""
        # No escape gets a name with `#{` through MyBatis's `<foreach>`.
        looped = operator is not Operator.EQUALS or each.compared_as
        if operator in (Operator.FROM, Operator.TO) or (looped and "#{" in each.sql):
            return None
        collection = "List" if value.family in (Family.TEXT, Family.ENUM) else "Set"
        repeated = self.options.endpoints.list.filter == "query"
        return JavaType(f"{collection}<{each.java_type}>") if repeated else None

    def _filter_parsing(self, value: ValueType) -> tuple[str, ...]:
        """A time is also read in the format that the project's JSON has for it."""
        json, name = self.platform.json, value.java.name
        usual = self.options.date_format or json.date_pattern
        own = json.time_formats.get(name) or (usual if name == "LocalDateTime" else "")
        if not own or self.platform.boot < (2, 5):
            return _parsing(value.family)
        iso = f"iso = DateTimeFormat.ISO.{_ISO[value.family]}"
        return (f"@DateTimeFormat({iso}, fallbackPatterns = {java_string(own)})",)

    def is_like_headers(self, query: Dto) -> bool:
        """Whether Spring would fill the filter from request headers.

        A record's component gets the header of its exact name. A class also gets User-Agent as
        userAgent.
        """
        exposed = not query.record or any(each.name in _HEADERS for each in query.members)
        return exposed and bool(self.platform.header_binder)

    def _dto(self, name: JavaType, members: Sequence[Member], base: str) -> Dto:
        plain = self.platform.records and self.options.records and not base
        record = plain and len(members) <= _MAX_COMPONENTS
        if not record:
            members = [structs.replace(each, read=f"get{each.accessor}()") for each in members]
        return Dto(name, tuple(members), record)

    def _checks(self, each: Property, value: ValueType) -> tuple[str, ...]:
        """If the column is required, the first says so."""
        on_create = f"(groups = {self.support['OnCreate']}.class)"
        if each.read_only:
            return (f"@Null{on_create}",)
        limits = _limits(each.column.type, value)
        if length := _exact_length(each):
            limits = (f"@Size(min = {length}, max = {length})",)
        if each.hashed:
            limits = ("@Size(max = 72)",)  # All that bcrypt takes.
        if each.searchable and _EMAIL.search("_".join(naming.words_of(each.column.name))):
            # Qualified, since an enum may be called Email.
            limits = (f"@{self.platform.ee}.validation.constraints.Email", *limits)
        if not each.required:
            return limits
        return (_presence(each) + on_create * (each.kept or not each.updated), *limits)

    def _is_string(self, table: Table, each: Property) -> bool:
        """Whether it is a number that JSON always has in quotes."""
        asked = self.options.ids_as_strings and _is_id(table, each)
        return each.is_wide and (asked or each.made_large or each.name in self.large_ids)

    def _format(self, each: Property) -> Iterator[str]:
        if self.options.date_format and each.java_type in ("LocalDateTime", "Date", "Timestamp"):
            yield f"@JsonFormat(pattern = {java_string(self.options.date_format)})"
        if each.json:
            yield f"@{self.support['EmbeddedJson']}"

    def _json(self, table: Table, each: Property) -> tuple[str, ...]:
        as_string = self._is_string(table, each)
        annotations = [*[_AS_STRING] * as_string, *self._format(each)]
        comment = (
            one_line(each.column.comment) if self.options.swagger2 or self.options.openapi else ""
        )
        if self.options.swagger2 and comment:
            annotations.append(f"@io.swagger.annotations.ApiModelProperty({java_string(comment)})")
        if self.options.openapi:
            facts = [f"description = {java_string(comment)}"] * bool(comment)
            facts += ['type = "string"'] * as_string
            facts += ["implementation = Object.class"] * each.json
            facts += ["accessMode = Schema.AccessMode.WRITE_ONLY"] * each.secret
            annotations += [f"@Schema({', '.join(facts)})"] * bool(facts)
        return tuple(annotations)


def hidden(options: Options) -> Iterator[str]:
    """The annotations that keep a member out of the API's description."""
    if options.openapi:
        yield "@Schema(hidden = true)"
    if options.swagger2:
        yield "@io.swagger.annotations.ApiModelProperty(hidden = true)"


def _presence(each: Property) -> str:
    return "@NotBlank" if each.searchable else "@NotNull"


def path_parts(key: TypedProperties, response: Dto) -> tuple[PathPart, ...]:
    taken = naming.Names((*_CONTROLLER_NAMES, *(each.name for each, _ in key)))
    reads = {each.name: each.read for each in response.members}
    return tuple(
        PathPart(
            taken.claim(f"{each.name}Key") if each.name in _CONTROLLER_NAMES else each.name,
            each,
            _parsing(value.family),
            reads.get(each.name, ""),
            value.family is Family.ENUM,
            value.family is Family.BINARY,
            _exact_length(each),
        )
        for each, value in key
    )


def _exact_length(each: Property) -> int | None:
    """Of a binary key. A shorter one would be padded, and then not be found again."""
    padded = each.key and each.java_type == "byte[]" and each.column.type.name == "binary"
    return each.column.type.length if padded else None


def _is_id(table: Table, each: Property) -> bool:
    """Also by its name, since many schemas declare no foreign keys."""
    column = each.column.name
    return (
        each.key or naming.words_of(column)[-1:] == ("id",) or column in table.foreign_key_columns
    )


@lru_cache
def _paging_names(paging: Paging) -> set[str]:
    """The parameters that a list has beside its filters."""
    named = (paging.page, paging.size, paging.sort, paging.direction)
    return {
        *_PAGING,
        *(naming.property_name(re.sub("^get(?=[A-Z])", "", each)) for each in named if each),
    }


def _comparisons(
    table: Table, each: Property, value: ValueType, reserved: set[str]
) -> Iterator[tuple[str, Operator]]:
    if value.equatable:
        yield "Equals" if each.name in reserved else "", Operator.EQUALS
    if value.searchable:
        yield "Contains", Operator.CONTAINS
    if value.family in TEMPORALS or (value.family in NUMBERS and not _is_id(table, each)):
        yield "From", Operator.FROM
        yield "To", Operator.TO
    if each.column.nullable:
        yield "IsNull", Operator.IS_NULL


def _parsing(family: Family) -> tuple[str, ...]:
    """For a value in a URL, which Spring would otherwise read by the client's locale."""
    if family in _ISO:
        return (f"@DateTimeFormat(iso = DateTimeFormat.ISO.{_ISO[family]})",)
    return ()


@lru_cache(maxsize=4096)
def _limits(sql: SqlType, value: ValueType) -> tuple[str, ...]:
    if value.bounds:
        low, high = value.bounds
        if high >= 2**63:
            return f"@Min({low})", f'@DecimalMax("{high}")'
        suffix = "L" if high >= 2**31 else ""
        return (f"@Min({low})", f"@Max({high}{suffix})")[: 1 if high == 2**63 - 1 else 2]
    if value.family in _SIZED and sql.length and ("char" in sql.name or "bi" in sql.name):
        return (f"@Size(max = {sql.length})",)
    limits = ["@PositiveOrZero"] if sql.unsigned and value.family in NUMBERS else []
    scale = sql.scale or 0
    if value.family is Family.DECIMAL and sql.precision and 0 <= scale <= sql.precision:
        # Zero has one digit before the point too.
        limits.append(f"@Digits(integer = {max(sql.precision - scale, 1)}, fraction = {scale})")
    return tuple(limits)
