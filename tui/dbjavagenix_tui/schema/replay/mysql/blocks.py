"""Finds where a statement ends, when it holds statements of its own."""

from collections.abc import Iterator, Sequence

from dbjavagenix_tui.schema.replay.mysql.cursor import NESTING, Cursor, Token

ROUTINES = ("procedure", "function", "trigger", "event")
_STRUCTURES = ("if", "while", "repeat", "loop")
_BEFORE_A_STATEMENT = (
    ";",
    "begin",
    "then",
    "else",
    "do",
    "loop",
    "repeat",
    "row",
    ":",
    ")",
    "atomic",
)


def depths(tokens: Sequence[Token], start: int = 0) -> Iterator[tuple[int, int]]:
    """Each token's place from `start` on, with how many blocks are open after it."""
    blocks: list[str] = []
    brackets = 0
    for place in range(start, len(tokens)):
        word = tokens[place].word
        before = tokens[place - 1].word if place > start else ";"
        brackets += NESTING.get(word, 0)
        if brackets or before in (".", "end"):
            pass
        elif word == "end":
            # END is not reserved, so it may be a column.
            if blocks and (
                blocks[-1] == "case" or before in (";", "begin") or blocks[-1] == "repeat"
            ):
                blocks.pop()
        elif (
            word == "case"
            or (word == "begin" and before not in (",", "set", "by", "select", "="))
            or (word in _STRUCTURES and before in _BEFORE_A_STATEMENT and blocks[-1:] != ["case"])
        ):
            blocks.append(word)
        elif word == ";" and blocks[-1:] == ["case"]:
            blocks[-1] = "case statement"
        elif word in _STRUCTURES and before in _BEFORE_A_STATEMENT and _is_statement(tokens, place):
            blocks.append(word)
        yield place, len(blocks)


def _is_statement(tokens: Sequence[Token], place: int) -> bool:
    """After THEN, IF and REPEAT may be the functions of those names, which have commas."""
    cursor = Cursor(tokens)
    cursor.position = place + 1
    return not cursor.at("(") or len(list(cursor.group().items())) == 1


def has_blocks(tokens: Sequence[Token]) -> bool:
    """Whether the statement creates a routine, or is one of MariaDB's blocks outside a routine."""
    words = [token.word for token in tokens[:16]]
    if words[:1] != ["create"]:
        return words[:3] == ["begin", "not", "atomic"] or words[:1] == ["if"]
    return (
        next((word for word in words if word in (*ROUTINES, "table", "view", "index")), "")
        in ROUTINES
    )


def take_statement(cursor: Cursor, nested: bool) -> Cursor:
    """Passes one statement and its semicolon. A `nested` one may be a block."""
    tokens, start = cursor.tokens, cursor.position
    if nested or has_blocks(tokens[start : start + 16]):
        ends = (n for n, depth in depths(tokens, start) if not depth and tokens[n].word == ";")
    else:
        ends = (n for n in range(start, len(tokens)) if tokens[n].word == ";")
    end = next(ends, len(tokens))
    cursor.position = min(end + 1, len(tokens))
    return Cursor(tokens[start:end])
