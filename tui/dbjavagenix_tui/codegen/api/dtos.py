"""What a table's requests, responses, filters and paths hold, and how each part is checked."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.engines.dialects import has_zero_default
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
    on_create: JavaType
    """The validation group of what only a POST must have."""
    on_update: JavaType | None = None
    embedded_json: JavaType | None = None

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
            if each.read_only and each is not version and not in_body:
                continue
            checks = () if each is version else self._checks(each, value)
            if in_body:
                group = "" if each.required else f"(groups = {self.on_update}.class)"
                checks = (f"@NotNull{group}", *checks[each.required :])
            parts.append(member(each.name, each, checks + self._json(table, each)))
        return self._dto(name, [*parts, *others], self.options.extends.request)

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
            if each.key or each is version or not each.read_only:
                checks = () if each.read_only else self._checks(each, value)[each.required :]
                needed = each.required and each not in parent and (each.key or not each.kept)
                annotations = (*["@NotNull"] * needed, *checks, *self._json(table, each))
                parts.append(member(each.name, each, annotations))
        return self._dto(name, [*parts, *others], self.options.extends.request)

    def response(
        self, name: JavaType, table: Table, typed: TypedProperties, others: Iterable[Member] = ()
    ) -> Dto:
        shown = (each for each, _ in typed if not each.secret)
        parts = [member(p.name, p, (*self._presence(p), *self._json(table, p))) for p in shown]
        return self._dto(name, [*parts, *others], self.options.extends.response)

    def _presence(self, each: Property) -> Iterator[str]:
        if each.large:
            yield UNLESS_NULL
        elif self.options.openapi and not each.column.nullable:
            yield from ["@NotNull"] * (not has_zero_default(each.column))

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
        limits = _limits(each.column.type, value)
        if length := _exact_length(each):
            limits = (f"@Size(min = {length}, max = {length})",)
        if not each.required:
            return limits
        if each.updated and not each.kept:
            return ("@NotNull", *limits)
        return (f"@NotNull(groups = {self.on_create}.class)", *limits)

    def _json(self, table: Table, each: Property) -> tuple[str, ...]:
        annotations = []
        wide = each.type.name in ("Long", "BigInteger")
        if wide and (each.column.huge_id or (self.options.ids_as_strings and _is_id(table, each))):
            annotations.append(_AS_STRING)
        as_string = bool(annotations)
        if self.options.date_format and each.java_type in ("LocalDateTime", "Date", "Timestamp"):
            annotations.append(f"@JsonFormat(pattern = {java_string(self.options.date_format)})")
        annotations += [f"@{self.embedded_json}"] * each.json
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
        each.key
        or naming.words_of(column)[-1:] == ("id",)
        or any(column in key.columns for key in table.foreign_keys)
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
        yield "Contains", Operator.CONTAINS_ANY_CASE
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
