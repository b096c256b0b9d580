"""H2's tokens and names, and how PostgreSQL's parser is given them.

H2 folds a bare name to upper case, and PostgreSQL to lower case. So the replay keeps each name with
its case swapped, and a query's bare words need no change.
"""

import re
from collections.abc import Mapping, Sequence
from string import ascii_letters

from dbjavagenix_tui.schema.replay.log import UnclearError
from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor, Kind, Token, written
from dbjavagenix_tui.schema.replay.questions import literal

_TOKEN = re.compile(
    r"""(?P<space>(?>\s+|(?:--|//)[^\n]*|/\*.*?\*/)*+)(?:
    (?P<BITS>[xX]'[0-9a-fA-F ]*')
    |(?P<STRING>(?:[nN]|[uU]&)?'(?>[^']++|'')*+'|\$\$.*?\$\$)
    |(?P<NAME>(?:[uU]&)?"(?>[^"]++|"")*+"|`(?>[^`]++|``)*+`)
    |(?P<NUMBER>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?(?!\w))
    |(?P<WORD>[\w$]+)
    |(?P<SYMBOL>[:!<>]=|<>|::|\|\||\S))""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(\\|[0-9a-fA-F]{4}|\+(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})")
_SWAP = str.maketrans(ascii_letters, ascii_letters.swapcase())
_MAX_NAME_BYTES = 63


def tokenize(source: str) -> list[Token]:
    tokens, position = [], 0
    while found := _TOKEN.match(source, position):
        kind, position = Kind[found.lastgroup or ""], found.end()
        text = found[kind.name]
        word = text.lower() if kind in (Kind.WORD, Kind.SYMBOL) else ""
        value = _unquoted(text) if kind in (Kind.STRING, Kind.NAME) else text
        tokens.append(Token(kind, word, value, text, bool(found["space"])))
    return tokens


def _unquoted(text: str) -> str:
    if (mark := text[-1]) == "$":
        return text[2:-2]
    value = text[text.index(mark) + 1 : -1].replace(mark * 2, mark)
    if text[1] != "&" or text[0] == mark:
        return value
    value = _ESCAPE.sub(lambda m: m[1] if m[1] == "\\" else chr(int(m[1], 16)), value)
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def quoted(*parts: str) -> str:
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


class Names:
    def __init__(self, settings: Mapping[str, str]) -> None:
        self._lowers = settings.get("DATABASE_TO_LOWER", "").upper() == "TRUE"
        self.uppers = not self._lowers and settings.get("DATABASE_TO_UPPER", "").upper() != "FALSE"

    def swapped(self, name: str) -> str:
        """From H2's name to the one that is kept, or back."""
        return name.translate(_SWAP) if self.uppers else name

    def kept(self, token: Token) -> str:
        if token.kind is Kind.NAME and token.text[-1] == '"':
            return self.swapped(token.value)
        folded = token.value.lower() if self._lowers else token.value
        return self.swapped(token.value.upper()) if self.uppers else folded

    def read(self, cursor: Cursor, whole: bool = True) -> str:
        """PostgreSQL's parser cuts a long name short. A constraint's need not stay `whole`."""
        if cursor.peek().kind not in (Kind.WORD, Kind.NAME) or not cursor.peek().value:
            raise cursor.unclear()
        data = self.kept(cursor.next()).encode()
        if whole and len(data) > _MAX_NAME_BYTES:
            raise UnclearError(f"a name is longer than {_MAX_NAME_BYTES} bytes")
        return data[:_MAX_NAME_BYTES].decode(errors="ignore")

    def dotted(self, cursor: Cursor, whole: bool = True) -> list[str]:
        parts = [self.read(cursor, whole)]
        while cursor.take("."):
            parts.append(self.read(cursor, whole))
        return ["public" if each == "PUBLIC" else each for each in parts[:-1]] + parts[-1:]

    def listed(self, cursor: Cursor) -> str:
        """The columns of a key, in their brackets."""
        return f"({', '.join(quoted(self.read(item)) for item in cursor.group().items())})"

    def sql(self, tokens: Sequence[Token]) -> str:
        """A query or a condition."""

        def respelled(token: Token) -> Token:
            if token.kind is Kind.STRING:
                return token._replace(text=literal(token.value))
            is_name = token.kind is Kind.NAME or (
                token.kind is Kind.WORD and not token.text.isascii()
            )
            return token._replace(text=quoted(self.kept(token))) if is_name else token

        return written([respelled(each) for each in tokens])
