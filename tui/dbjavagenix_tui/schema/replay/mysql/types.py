"""Reads a column's type, and prints it as the catalog would."""

from msgspec.structs import replace

from dbjavagenix_tui.schema.replay.log import UnclearError
from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor
from dbjavagenix_tui.schema.replay.mysql.state import Type

# Each with the widths that it is printed with, signed and unsigned.
INTEGERS = {
    "tinyint": (4, 3),
    "smallint": (6, 5),
    "mediumint": (9, 8),
    "int": (11, 10),
    "bigint": (20, 20),
}
TEXTS = ("tinytext", "text", "mediumtext", "longtext")
BLOBS = ("tinyblob", "blob", "mediumblob", "longblob")
TIMES = ("datetime", "timestamp", "time")
CAPACITIES = (2**8 - 1, 2**16 - 1, 2**24 - 1, 2**32 - 1)
_SHAPES = "geometry point linestring polygon multipoint multilinestring multipolygon"
_OTHERS = "decimal float double bit char varchar binary varbinary date year json enum set vector"
_ONLY_MARIADB = {"uuid", "inet4", "inet6"}
_NAMES = {*INTEGERS, *TEXTS, *BLOBS, *TIMES, *f"{_SHAPES} {_OTHERS}".split()}
# A phrase stands before any shorter one that it starts with.
_SYNONYMS = {
    "varchar": "character varying, char varying, national varchar, national character varying, "
    "national char varying, nchar varchar, nchar varying, nvarchar, varcharacter",
    "char": "national character, national char, nchar, character",
    "mediumblob": "long varbinary",
    "mediumtext": "long varchar, long char varying, long character varying, long",
    "tinyint": "int1, bool, boolean",
    "smallint": "int2",
    "mediumint": "int3, middleint",
    "int": "integer, int4",
    "bigint": "int8",
    "decimal": "dec, numeric, fixed",
    "float": "float4",
    "double": "double precision, float8, real",
    "geometrycollection": "geometrycollection, geomcollection",
}
_MEANINGS = {word: name for name, words in _SYNONYMS.items() for word in words.split(", ")}
_BYTES_PER_CHARACTER = {
    4: "utf8mb4 utf16 utf16le utf32 gb18030",
    3: "utf8 utf8mb3 ujis eucjpms",
    2: "ucs2 big5 gbk gb2312 sjis cp932 euckr",
}
_WIDTHS = {name: n for n, names in _BYTES_PER_CHARACTER.items() for name in names.split()}
_AS_BINARY = {"char": "binary", "varchar": "varbinary", **dict(zip(TEXTS, BLOBS, strict=True))}


def read_type(cursor: Cursor, mariadb: bool) -> Type:
    phrase = cursor.take(*_MEANINGS)
    name = _MEANINGS.get(phrase) or cursor.peek().word
    if not phrase:
        if name not in _NAMES and not (mariadb and name in _ONLY_MARIADB):
            raise UnclearError(f"the type {cursor.next().text} is not known")
        cursor.next()
    national = phrase.startswith(("national", "nchar", "nvarchar"))
    found = Type(name, 1 if phrase.startswith("bool") else None, charset="utf8" * national)
    if name in ("enum", "set"):
        labels = tuple(item.string().rstrip(" ") for item in cursor.group().items())
        found = replace(found, labels=labels)
    elif cursor.at("("):
        sizes = [item.number() for item in cursor.group().items()]
        found = replace(found, size=(*sizes, None)[0], scale=(*sizes, None, None)[1])
    while word := cursor.take("unsigned", "signed", "zerofill"):
        unsigned = found.unsigned or word != "signed"
        found = replace(found, unsigned=unsigned, zerofill=found.zerofill or word == "zerofill")
    if name == "float" and found.size is not None and found.scale is None:
        return replace(found, name="double" if found.size > 24 else "float", size=None)
    return found


def character_bytes(charset: str) -> int:
    return _WIDTHS.get(charset, 1)


def in_charset(found: Type, charset: str) -> Type:
    """The type in a table of that character set, which decides what TEXT(n) is."""
    if found.name in (*_AS_BINARY, "enum", "set"):
        found = replace(found, charset=found.charset or charset)
    if found.name in ("text", "blob") and found.size:
        found = _holding(found, found.size * character_bytes(found.charset))
    # Outside the strict modes. In them, the server refuses it.
    size = (found.size or 0) * character_bytes(found.charset)
    if found.name in ("varchar", "varbinary") and size > CAPACITIES[1]:
        found = _holding(replace(found, name="text" if found.charset else "blob"), size)
    if found.charset == "binary" and found.name in _AS_BINARY:
        return replace(found, name=_AS_BINARY[found.name], charset="")
    return found


def converted(found: Type, charset: str) -> Type:
    """After CONVERT TO CHARACTER SET, a TEXT type still holds as many characters."""
    if not found.charset:
        return found
    if found.name in TEXTS:
        characters = CAPACITIES[TEXTS.index(found.name)] // character_bytes(found.charset)
        found = _holding(found, characters * character_bytes(charset))
    return in_charset(replace(found, charset=charset), charset)


def _holding(found: Type, size: int) -> Type:
    names = TEXTS if found.name in TEXTS else BLOBS
    step = sum(size > capacity for capacity in CAPACITIES[:-1])
    return replace(found, name=names[step], size=None)


def data_type(found: Type, mariadb: bool) -> str:
    if mariadb:
        return "longtext" if found.name == "json" else found.name
    return "geomcollection" if found.name == "geometrycollection" else found.name


def printed(found: Type, mariadb: bool) -> str:
    arguments = ",".join(str(each) for each in _arguments(found, mariadb) if each is not None)
    name = data_type(found, mariadb) + (f"({arguments})" if arguments else "")
    return name + " unsigned" * found.unsigned + " zerofill" * found.zerofill


def width(found: Type) -> int:
    return found.size or INTEGERS[found.name][found.unsigned]


def _arguments(found: Type, mariadb: bool) -> list[int | str | None]:
    name = found.name
    if name in INTEGERS:
        flag = (name, found.size, found.unsigned) == ("tinyint", 1, False)
        return [width(found)] if mariadb or found.zerofill or flag else []
    if name in ("enum", "set"):
        return [quoted(label) for label in found.labels]
    if name == "decimal":
        return [found.size or 10, found.scale or 0]
    if name in ("char", "binary", "bit"):
        return [1 if found.size is None else found.size]
    if name == "year":
        return [4] if mariadb else []
    return [found.size or None] if name in (*TIMES, *TEXTS, *BLOBS) else [found.size, found.scale]


def quoted(text: str) -> str:
    escapes = {"\\": "\\\\", "'": "''", "\n": "\\n", "\r": "\\r", "\0": "\\0"}
    return "'" + text.translate(str.maketrans(escapes)) + "'"


def catalog_text(text: str) -> str:
    """The catalog is in utf8mb3, and so shows an emoji as a question mark."""
    return text if text.isascii() else "".join("?" if ord(each) > 0xFFFF else each for each in text)
