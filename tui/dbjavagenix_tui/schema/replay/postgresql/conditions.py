"""Prints a CHECK's condition without the spellings that the server does not keep.

Generated validation is read from this text, and has to be the same as from a live database.
"""

import copy
import re

from postgast import pg_query_pb2 as pg

from dbjavagenix_tui.schema.replay.postgresql import trees
from dbjavagenix_tui.schema.replay.postgresql.literals import canonical
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, kind

_TYPE_NAMES = {"varchar": "character varying", "int": "integer"}
_SHORT_TYPE = re.compile(r"""'[^']*'|"[^"]*"|(?<=::)(?:varchar|int)\b""")


def condition_text(condition: Node) -> str:
    condition = copy.deepcopy(condition)
    for node in list(trees.find(condition, "ColumnRef", "FuncCall", "Float", "TypeName")):
        if kind(node) == "ColumnRef":
            del node.fields[:-1]
        elif kind(node) == "TypeName":
            if trees.dotted(node)[-1] == "bpchar" and not node.typmods:
                del node.names[:-1]  # It would be printed as char, which has a length of 1.
        elif kind(node) == "Float":
            node.fval = canonical(node.fval, "numeric") or node.fval
        elif (
            trees.words(node.funcname[:-1]) == ["pg_catalog"]
            and node.funcformat != pg.COERCE_SQL_SYNTAX
        ):
            del node.funcname[0]
    text = trees.written(condition)
    return _SHORT_TYPE.sub(lambda found: _TYPE_NAMES.get(found[0], found[0]), text)
