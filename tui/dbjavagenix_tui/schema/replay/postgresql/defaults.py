"""Prints a default as the catalog would, with its casts made plain and its names qualified."""

from collections.abc import Callable, Iterable

from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.inference import LITERAL, NUMBERS, TEXTS, Inference
from dbjavagenix_tui.schema.replay.postgresql.literals import canonical, canonical_array
from dbjavagenix_tui.schema.replay.postgresql.state import (
    Database,
    Default,
    Named,
    SequenceObject,
    Type,
    UserType,
)
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, inner, kind
from dbjavagenix_tui.schema.replay.postgresql.types import base_of, resolve, type_parts
from dbjavagenix_tui.schema.replay.questions import literal

_Parts = tuple[str | Named, ...]

NULL = Default(("NULL",))
_TEXT = Type("text")
# The types of the arguments. A star stands for an argument that is taken as it is.
_SIGNATURES = {
    "text": "md5 lower upper current_setting",
    "text text": "to_date to_timestamp",
    "text text text": "replace",
    "text *": "timezone date_trunc date_part left right",
    "text * *": "substr substring",
    "text * text": "lpad rpad",
    "* text": "to_char encode",
    "*": "floor round ceil abs trunc gen_random_bytes",
    "float8": "to_timestamp",
}
_ARGUMENTS = {
    (name, len(types.split())): types.split()
    for types, names in _SIGNATURES.items()
    for name in names.split()
}
_EXTENSIONS = {
    "uuid_generate_": "uuid-ossp",
    "uuid_nil": "uuid-ossp",
    "gen_random_bytes": "pgcrypto",
}


class _UnknownFormError(Exception):
    pass


def read_default(database: Database, node: Node, of: Type) -> Default | None:
    value = inner(node)
    while kind(value) == "TypeCast":
        value = inner(value.arg)
    if kind(value) == "A_Const" and value.isnull:
        return NULL if base_of(of) != of else None  # It overrides a domain's default.
    try:
        return Default(_Printer(database).value(node, of, shown=False))
    except _UnknownFormError:
        return Default((trees.written(node),), exact=False)


def next_value(sequence: Named) -> Default:
    return Default(("nextval('", sequence, "'::regclass)"))


def default_text(default: Default) -> str:
    """A sequence's name stands inside a string."""
    return "".join(
        str(part).replace("'", "''") if isinstance(part, SequenceObject) else str(part)
        for part in default.parts
    )


def _joined(items: Iterable[_Parts]) -> _Parts:
    return tuple(part for item in items for part in (", ", *item))[1:]


class _Printer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._inference = Inference(database, lambda _: None)

    def _type(self, node: Node) -> Type:
        if found := self._inference.type_of(node):
            return found
        raise _UnknownFormError

    def value(self, node: Node, wanted: Type | None, shown: bool = True) -> _Parts:
        """The cast to the wanted type is `shown` everywhere but at the top."""
        value = inner(node)
        if kind(value) == "A_Const" and value.HasField("sval"):
            if wanted is None:
                raise _UnknownFormError
            plain = base_of(wanted)
            return _constant(
                value.sval.sval, plain if plain.base == "interval" else plain._replace(modifiers=())
            )
        forms: dict[str, Callable[[Node], _Parts]] = {
            "A_Const": self._number,
            "TypeCast": self._cast,
            "FuncCall": self._call,
            "A_Expr": self._operation,
            "A_ArrayExpr": self._array,
            "SQLValueFunction": lambda _: (trees.written(node).upper(),),
        }
        if kind(value) not in forms:
            raise _UnknownFormError
        parts = forms[kind(value)](value)
        if shown and wanted and self._type(node).base != wanted.base:
            return "(", *parts, ")::", *type_parts(wanted)
        return parts

    def _number(self, node: Node) -> _Parts:
        field = node.WhichOneof("val")
        if field is None or (field == "bsval" and node.bsval.bsval[0] != "b"):
            raise _UnknownFormError
        text = str(getattr(getattr(node, field), field))
        return _constant(text[1:] if field == "bsval" else text, self._type(node))

    def _cast(self, node: Node) -> _Parts:
        to, value = resolve(self._database, node.type_name), inner(node.arg)
        if kind(value) == "A_ArrayExpr":
            return self._array(value, to)
        if base_of(to) != to:
            return "(", *self.value(node.arg, to, shown=False), ")::", *type_parts(to)
        own = self._type(node.arg)
        if own == LITERAL and value.HasField("sval"):
            return _constant(value.sval.sval, to)
        parts = self.value(node.arg, None)
        same = own == to or (own._replace(modifiers=()) == to and not own.modifiers)
        return parts if same else ("(", *parts, ")::", *type_parts(to))

    def _array(self, node: Node, to: Type | None = None) -> _Parts:
        if to and not node.elements:
            return "ARRAY[]::", *type_parts(to)
        element = (to or self._type(node))._replace(dimensions=0)
        if element.modifiers or any(each.HasField("a_array_expr") for each in node.elements):
            raise _UnknownFormError
        return "ARRAY[", *_joined(self.value(each, element) for each in node.elements), "]"

    def _call(self, node: Node) -> _Parts:
        name = trees.words(node.funcname)
        if name[-1] == "nextval" and len(node.args) == 1:
            return self._next_value(inner(node.args[0]))
        if node.funcformat == pg.COERCE_SQL_SYNTAX:
            return self._special_call(name[-1], node.args)
        own = self._database.functions(name)
        wanted = (
            own[0].signature if len(own) == 1 else _ARGUMENTS.get((name[-1], len(node.args)), ())
        )
        if node.args and len(node.args) != len(wanted):
            raise _UnknownFormError
        types = (None if each == "*" else Type(each) for each in wanted)
        arguments = _joined(map(self.value, node.args, types))
        return own[0] if own else self._function_name(name), "(", *arguments, ")"

    def _function_name(self, name: list[str]) -> str:
        extension = next(
            (each for start, each in _EXTENSIONS.items() if name[-1].startswith(start)), ""
        )
        if extension and len(name) == 1:
            name = [getattr(self._database.extensions.get(extension), "name", "public"), *name]
        return ".".join(trees.quoted(part) for part in name if part != "pg_catalog")

    def _special_call(self, name: str, arguments: list[Node]) -> _Parts:
        if name == "timezone" and len(arguments) == 2:
            zone, moment = arguments
            return "(", *self.value(moment, None), " AT TIME ZONE ", *self.value(zone, _TEXT), ")"
        if name == "extract":
            return (
                f"EXTRACT({arguments[0].a_const.sval.sval} FROM ",
                *self.value(arguments[1], None),
                ")",
            )
        raise _UnknownFormError

    def _next_value(self, argument: Node) -> _Parts:
        casts = []
        while kind(argument) == "TypeCast":
            casts.append(trees.dotted(argument.type_name)[-1])
            argument = inner(argument.arg)
        if kind(argument) != "A_Const":
            raise _UnknownFormError
        if "text" in casts:  # The name is looked up at each call.
            return (f"nextval(({literal(argument.sval.sval)}::text)::regclass)",)
        database, name = self._database, trees.name_parts(argument.sval.sval)
        if not database.find(name) and (database.is_foreign(name) or not database.log.strict):
            return next_value(SequenceObject(database.home(name), name[-1], outside=True)).parts
        return next_value(database.get(SequenceObject, name)).parts

    def _operation(self, node: Node) -> _Parts:
        if node.kind != pg.AEXPR_OP or not node.HasField("lexpr"):
            raise _UnknownFormError
        symbol, result = trees.words(node.name)[-1], self._type(node)
        sides = (node.lexpr, node.rexpr)
        wanted = [_operand(self._type(each), result) for each in sides]
        left, right = map(self.value, sides, wanted)
        return "(", *left, f" {symbol} ", *right, ")"


def _operand(own: Type, result: Type) -> Type | None:
    """The type that an operator makes of its operand."""
    if result.base == "text":
        return _TEXT if own == LITERAL or own.base in TEXTS else None
    if result.base in ("numeric", "float8") and own.base != "float4":
        return result
    if result.base == "interval" and own.base in NUMBERS:
        return Type("float8")
    return Type("interval") if own == LITERAL and str(result.base).startswith("timestamp") else None


def _constant(written: str, of: Type) -> _Parts:
    base = of.base
    name = base if isinstance(base, str) else "enum" if _is_enum(base) else base.name
    text = canonical_array(written, name) if of.dimensions else canonical(written, name)
    if text is None or (of.modifiers and name == "interval"):
        raise _UnknownFormError
    bare = {"bool": True, "int4": text.isdecimal(), "numeric": "." in text and text[0].isdecimal()}
    if bare.get(name) and not of.dimensions:
        return (text, "::", *type_parts(of)) if of.modifiers else (text,)
    return literal(text), "::", *type_parts(of)


def _is_enum(of: UserType) -> bool:
    return of.labels is not None
