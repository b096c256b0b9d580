"""Works out the type of an expression, where PostgreSQL's rules for it are plain."""

from collections.abc import Callable, Iterable, Sequence

from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.postgresql.state import Database, Type
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, inner, kind, result_name, words
from dbjavagenix_tui.schema.replay.postgresql.types import base_of, resolve

LITERAL = Type("unknown")
"""A string or NULL, which takes the type that its place asks for."""
TEXTS = ("text", "varchar", "bpchar", "name")
NUMBERS = ("int2", "int4", "int8", "numeric", "float4", "float8")
_MOMENTS = ("date", "timestamp", "timestamptz")
_BOOLEAN, _TEXT = Type("bool"), Type("text")
_RESULTS = {
    "int8": "count row_number rank dense_rank nextval currval txid_current",
    "int4": "length char_length character_length octet_length position strpos array_length "
    "cardinality ntile ascii jsonb_array_length json_array_length",
    "text": "concat concat_ws format to_char md5 initcap left right lpad rpad replace repeat "
    "reverse split_part translate regexp_replace array_to_string encode chr quote_ident to_hex "
    "current_setting jsonb_typeof json_typeof jsonb_extract_path_text json_extract_path_text",
    "float8": "random date_part percent_rank cume_dist",
    "numeric": "extract to_number",
    "bool": "bool_and bool_or every starts_with",
    "timestamptz": "now clock_timestamp statement_timestamp transaction_timestamp to_timestamp",
    "date": "to_date make_date date",
    "interval": "age make_interval",
    "uuid": "gen_random_uuid uuid_generate_v1 uuid_generate_v1mc uuid_generate_v4 uuidv4 uuidv7",
    "json": "json_agg json_build_object json_build_array json_object_agg to_json row_to_json "
    "array_to_json",
    "jsonb": "jsonb_agg jsonb_build_object jsonb_build_array jsonb_object_agg to_jsonb jsonb_set "
    "jsonb_strip_nulls",
    "tsvector": "to_tsvector setweight",
    "bytea": "decode gen_random_bytes digest sha256",
    "name": "current_database current_schema",
}
_FIXED = {name: Type(result) for result, names in _RESULTS.items() for name in names.split()}
# By the type of the first argument.
_TO_TEXT = dict.fromkeys((*TEXTS, "unknown"), "text")
_ROUNDED = {"numeric": "numeric", "float8": "float8"}
_VARYING = {
    "sum": {"int2": "int8", "int4": "int8", "int8": "numeric"}
    | {same: same for same in ("numeric", "float4", "float8", "interval", "money")},
    "avg": dict.fromkeys(NUMBERS[:4], "numeric") | dict.fromkeys(NUMBERS[4:], "float8"),
    "abs": {same: same for same in NUMBERS},
    **dict.fromkeys(("round", "trunc", "floor", "ceil"), _ROUNDED),
    **dict.fromkeys(("lower", "upper", "btrim", "ltrim", "rtrim"), _TO_TEXT),
    **dict.fromkeys(("substr", "substring", "string_agg"), _TO_TEXT),
}
# By the type of the second argument.
_BY_MOMENT = {
    "date_trunc": {"date": "timestamptz", "timestamp": "timestamp", "timestamptz": "timestamptz"},
    "timezone": {"timestamp": "timestamptz", "timestamptz": "timestamp"},
}
_CURRENT = {"current_date": "date", "current_time": "timetz", "current_timestamp": "timestamptz"}
_CURRENT |= {"localtime": "time", "localtimestamp": "timestamp"}
_COMPARISONS = {"=", "<>", "<", ">", "<=", ">=", "~", "~*", "!~", "!~*", "@>", "<@", "?", "@@"}


class Inference:
    """`lookup` gives the type of a column or a subquery. A type that is not known is None."""

    def __init__(self, database: Database, lookup: Callable[[Node], Type | None]) -> None:
        self._database, self._lookup = database, lookup

    def type_of(self, wrapped: Node) -> Type | None:
        node = inner(wrapped)
        rules: dict[str, Callable[[Node], Type | None]] = {
            "ColumnRef": self._lookup,
            "SubLink": self._subquery,
            "A_Const": _constant,
            "TypeCast": lambda cast: resolve(self._database, cast.type_name),
            "CollateClause": lambda clause: self.type_of(clause.arg),
            "FuncCall": self._call,
            "A_Expr": self._operation,
            "CoalesceExpr": lambda each: common(map(self.type_of, each.args)),
            "MinMaxExpr": lambda each: common(map(self.type_of, each.args)),
            "CaseExpr": self._case,
            "A_ArrayExpr": lambda each: _array(common(map(self.type_of, each.elements))),
            "SQLValueFunction": _current,
        }
        if kind(node) in ("BoolExpr", "NullTest", "BooleanTest"):
            return _BOOLEAN
        return rules[kind(node)](node) if kind(node) in rules else None

    def _subquery(self, node: Node) -> Type | None:
        if node.sub_link_type == pg.ARRAY_SUBLINK:
            return _array(self._lookup(node))
        return self._lookup(node) if node.sub_link_type == pg.EXPR_SUBLINK else _BOOLEAN

    def _case(self, node: Node) -> Type | None:
        otherwise = self.type_of(node.defresult) if node.HasField("defresult") else LITERAL
        return common([otherwise, *(self.type_of(each.case_when.result) for each in node.args)])

    def _call(self, node: Node) -> Type | None:
        name = words(node.funcname)
        if own := self._database.functions(name):
            results = {each.result for each in own}
            built_in = len(name) == 1 and name[0] in (*_VARYING, *_BY_MOMENT, "min", "max")
            return own[0].result if len(results) == 1 and not built_in else None
        if name[-1] in _FIXED:
            return _FIXED[name[-1]]
        place = int(name[-1] in _BY_MOMENT)
        if len(node.args) <= place or not (of := self.type_of(node.args[place])):
            return None
        if name[-1] in ("array_agg", "lag", "lead", "first_value", "last_value"):
            plain = of._replace(modifiers=())
            return _array(plain) if name[-1] == "array_agg" else plain
        of = base_of(of)
        if name[-1] in ("min", "max"):
            return _TEXT if of == Type("varchar", of.modifiers) else of._replace(modifiers=())
        result = (_VARYING | _BY_MOMENT).get(name[-1], {}).get(str(of.base))
        return Type(result) if result and not of.dimensions else None

    def _operation(self, node: Node) -> Type | None:
        symbol = words(node.name)[-1]
        if node.kind == pg.AEXPR_NULLIF:
            left = self.type_of(node.lexpr)
            return (
                _TEXT
                if left and left.base == "varchar"
                else left
                if left and left.base == "text"
                else None
            )
        if node.kind != pg.AEXPR_OP or symbol in _COMPARISONS:
            return _BOOLEAN
        right = self.type_of(node.rexpr)
        left = self.type_of(node.lexpr) if node.HasField("lexpr") else right
        if not (left and right) or left.dimensions or right.dimensions:
            return None
        result = _operator_result(symbol, str(base_of(left).base), str(base_of(right).base))
        return Type(result) if result else None


def _operator_result(symbol: str, left: str, right: str) -> str:
    if left in ("json", "jsonb"):
        return {"->>": "text", "#>>": "text", "->": left, "#>": left}.get(symbol, "")
    if symbol == "||":
        texts = [each in TEXTS for each in (left, right)]
        plain = all(each in (*TEXTS, *NUMBERS, "uuid", "unknown") for each in (left, right))
        return "text" if all(texts) or plain else ""
    if symbol in ("+", "-", "*", "/", "%") and left in NUMBERS and right in NUMBERS:
        widest = max(left, right, key=NUMBERS.index)
        return "float8" if widest == "float4" and left != right else widest
    if symbol in ("+", "-") and left in _MOMENTS:
        if right == "interval" or ((right, symbol) == ("unknown", "+") and left != "date"):
            return "timestamp" if left == "date" else left
        if left == "date" and right in ("int4", "date"):
            return "date" if right == "int4" else "int4"
        return "interval" if right in _MOMENTS else ""
    return "interval" if symbol == "*" and "interval" in (left, right) else ""


def _constant(node: Node) -> Type:
    if node.HasField("fval"):
        digits = node.fval.fval.removeprefix("-")
        return Type(
            "int8" if digits.isdecimal() and len(digits) < 20 and int(digits) < 2**63 else "numeric"
        )
    named = {"ival": "int4", "boolval": "bool", "bsval": "bit"}
    return Type(named.get(node.WhichOneof("val"), "unknown"))


def _current(node: Node) -> Type:
    digits = (node.typmod,) if node.typmod >= 0 else ()
    return Type(_CURRENT.get(result_name(node)[0], "name"), digits)


def _array(element: Type | None) -> Type | None:
    return element and element._replace(dimensions=1)


def common(types: Iterable[Type | None]) -> Type | None:
    """The type of a CASE, a COALESCE or a UNION. A length stays only if all have it."""
    every = list(types)
    known = [each for each in every if each and each != LITERAL]
    if None in every or not known:
        return None if None in every else _TEXT
    if len(set(every)) == 1:
        return known[0]
    bases: Sequence[Type] = [base_of(each)._replace(modifiers=()) for each in known]
    if len(set(bases)) == 1:
        return bases[0]
    if not any(each.dimensions for each in bases):
        for ladder in (NUMBERS, _MOMENTS):
            if all(each.base in ladder for each in bases):
                return max(bases, key=lambda each: ladder.index(str(each.base)))
        if all(each.base in TEXTS[:3] for each in bases):
            return bases[0]
    return None
