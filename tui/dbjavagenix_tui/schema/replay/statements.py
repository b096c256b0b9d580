"""Splits a SQL file into statements, as the engine's client would, and passes over its rows.

It works on bytes, because a dump's rows need not be text. A large file is mapped, and its pages are
given back as they are passed.
"""

import mmap
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.schema.replay.log import USE_A_DATABASE
from dbjavagenix_tui.schema.replay.model import SqlFiles
from dbjavagenix_tui.schema.replay.scripts import Role, Script

MAX_STATEMENT_BYTES = 4 * 1024 * 1024

_WINDOW = 8 * 1024 * 1024
_Data = bytes | mmap.mmap

_PLAIN = rb"'[^']*+'"
_ESCAPED = rb"'(?>[^'\\]++|\\.|'')*+'"
_BLOCK = rb"/\*.*?\*/"
# MySQL runs what is in /*! */. No server has version 999999, which MariaDB's dumps begin with.
_COMMENTS = {
    Engine.MYSQL: rb"(?:--(?![^\s])|#)[^\r\n]*+|/\*(?!M?!(?!999999)).*?\*/",
    Engine.POSTGRESQL: rb"--[^\r\n]*+",
    Engine.SQLITE: rb"--[^\n]*+|" + _BLOCK,
    Engine.H2: rb"(?:--|//)[^\r\n]*+|" + _BLOCK,
}
_QUOTED = {
    Engine.MYSQL: _ESCAPED + rb'|"(?>[^"\\]++|\\.)*+"|`[^`]*+`|/\*M?!|\[',
    Engine.POSTGRESQL: rb"(?<=\W[eE])" + _ESCAPED + rb"|" + _PLAIN + rb'|"[^"]*+"|[`\[]',
    Engine.SQLITE: _PLAIN + rb'|"[^"]*+"|`[^`]*+`|\[[^]]*+\]',
    Engine.H2: _PLAIN + rb'|"[^"]*+"|`[^`]*+`|\[|(?<![\w$])\$\$.*?\$\$',
}
_DOLLAR = rb"(?<![\w$\x80-\xff])\$(?:[A-Za-z_\x80-\xff][\w\x80-\xff]*+)?\$"
_ROWS = re.compile(
    rb"(?:insert|replace|update|delete)\b"
    rb"(?!\s+(?:into\s+|from\s+)?\"?(?:pg_(?:catalog|attribute|class|enum|type|constraint|index)"
    rb"|sqlite_master|sqlite_schema)\b)",
    re.IGNORECASE,
)
_COPY = re.compile(rb"\\?copy\b.*\bfrom\s+stdin\b", re.IGNORECASE | re.DOTALL)
_COPY_END = re.compile(rb"\n\\\.\r?(?:\n|\Z)")
_COMMANDS = {
    Engine.MYSQL: re.compile(rb"delimiter\s+['\"]?([^\s'\"]+)[^\n]*", re.IGNORECASE),
    Engine.POSTGRESQL: re.compile(rb"\\([^\s]+)[^\n]*"),
    Engine.SQLITE: re.compile(rb"\.(\w+)[^\n]*"),
    Engine.H2: re.compile(rb"(?!)"),
}
# These bring in other SQL, or decide which of it runs.
_STEERING = {b"i", b"ir", b"include", b"include_relative", b"if", b"gexec", b"read", b"import"}
# What dbmate, goose, sql-migrate, MyBatis Migrations and Play put before SQL that undoes a file.
_UNDO = re.compile(
    rb"^[ \t]*(?:--|#)[- ]*(?:migrate:down|\+(?:goose|migrate) down|// ?@undo|!downs)\b",
    re.I | re.M,
)


class Statement(NamedTuple):
    text: str
    line: int


def read_statements(
    files: SqlFiles, script: Script, is_whole: Callable[[str], bool]
) -> Iterator[Statement]:
    """`is_whole` says whether a semicolon after that text ends it, and is not inside a routine."""
    name = files.name_of(script.path)
    with opened(script.path, name) as data:
        # To Flyway the mark is a comment, and a mapped file is a dump.
        cut = (
            without_undoing(data) if script.role is Role.PLAIN and isinstance(data, bytes) else data
        )
        is_springs = script.path in files.init.scripts
        encoding = files.init.encoding if is_springs else files.flyway.encoding
        pieces = _Splitter(cut, name, files.product.engine, encoding, is_whole)
        if is_springs and cut.find(separator := files.init.separator.encode(encoding)) >= 0:
            pieces.delimiter = separator
        yield from (each for *_, each in pieces if each)


def statements_in(
    text: str, name: str, engine: Engine, is_whole: Callable[[str], bool]
) -> Iterator[Statement]:
    pieces = _Splitter(text.encode(errors="replace"), name, engine, "utf-8", is_whole)
    return (each for *_, each in pieces if each)


def without_undoing(data: bytes) -> bytes:
    return data[: mark.start()] if (mark := _UNDO.search(data)) else data


def statement_spans(data: bytes, name: str, engine: Engine) -> Iterator[tuple[int, int]]:
    """Where each statement, with its delimiter and its rows, or each command of the client is."""
    pieces = _Splitter(data, name, engine, "latin-1", lambda text: True)
    return ((start, end) for start, end, _ in pieces)


@contextmanager
def opened(path: Path, name: str) -> Iterator[_Data]:
    try:
        with path.open("rb") as file:
            if path.stat().st_size <= _WINDOW:
                yield file.read()
            else:
                with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
                    yield data
    except OSError as error:
        raise UserError(f"Cannot read {name}", f"{error.strerror}.") from error


@cache
def _patterns(engine: Engine, delimiter: bytes) -> tuple[re.Pattern[bytes], re.Pattern[bytes]]:
    """For the space between statements, and for a stretch of a statement."""
    stops = re.escape(delimiter) + (b"|" + _DOLLAR if engine is Engine.POSTGRESQL else b"")
    plain = rb"[^'\"`\[#/$\-%s]{1,65536}+" % re.escape(delimiter[:1])
    other = rb"(?!%s|/\*)[^'\"`\[]" % stops
    body = b"|".join((plain, _QUOTED[engine], b"(?!%s)(?:%s)" % (stops, _COMMENTS[engine]), other))
    space = rb"(?>\s++|\xef\xbb\xbf|%s)*+" % _COMMENTS[engine]
    return re.compile(space, re.DOTALL), re.compile(b"(?>%s){0,512}+" % body, re.DOTALL)


class _Splitter:
    def __init__(
        self, data: _Data, name: str, engine: Engine, encoding: str, is_whole: Callable[[str], bool]
    ) -> None:
        self._data, self._name, self._engine = data, name, engine
        self._encoding, self._is_whole = encoding, is_whole
        self.delimiter = b";"
        self._counted = self._released = 0
        self._line = self._first_line = 1

    def __iter__(self) -> Iterator[tuple[int, int, Statement | None]]:
        """Each piece's start and end. Rows, and commands but `\\connect`, are no Statement."""
        self._refuse_binary()
        data, position = self._data, 0
        while (start := self._next_start(position)) < len(data):
            self._first_line, text = self._line_at(start), ""
            if command := _COMMANDS[self._engine].match(data, start):
                position = self._obey(command)
                if command[1] in (b"c", b"connect") and self._engine is Engine.POSTGRESQL:
                    text = self._decoded(start, position)
            elif self.delimiter == b";" and _ROWS.match(data, start):
                position = self._end(start, len(data)) + 1
            else:
                text, position = self._statement(start)
                if self._engine is Engine.POSTGRESQL and _COPY.match(data[start:position]):
                    text, position = "", self._after_copy(position)
            yield start, position, Statement(text, self._first_line) if text else None

    def _refuse_binary(self) -> None:
        head = self._data[:1024]
        if head.startswith(b"PGDMP"):
            cause, fix = "it is a pg_dump archive.", "Get its SQL: pg_restore -s -f schema.sql FILE"
        elif head.startswith(b"SQLite format 3\0"):
            cause, fix = "it is a SQLite database, not SQL.", "Name it with --url."
        elif b"\0" in head[:64]:
            cause, fix = "it is not UTF-8 text.", "Unpack it, or save it as UTF-8."
        else:
            return
        raise UserError(f"Cannot read {self._name}", cause, fix)

    def _next_start(self, position: int) -> int:
        space = _patterns(self._engine, self.delimiter)[0]
        while True:
            found = space.match(self._data, position)
            end = found.end() if found else position
            if self._engine is not Engine.POSTGRESQL or self._data[end : end + 2] != b"/*":
                return end
            position = self._after_comment(end)

    def _obey(self, command: re.Match[bytes]) -> int:
        if self._engine is Engine.MYSQL:
            self.delimiter = command[1]
        elif command[1] in _STEERING:
            word = command[0].split()[0].decode()
            raise self._error(f"the client's command {word} is not followed.", USE_A_DATABASE)
        elif _COPY.match(command[0]):
            return self._after_copy(command.end())
        return command.end()

    def _statement(self, start: int) -> tuple[str, int]:
        position = start
        while True:
            end = self._end(position, start + MAX_STATEMENT_BYTES)
            text, position = self._decoded(start, end), end + len(self.delimiter)
            if self.delimiter != b";" or end == len(self._data) or self._is_whole(text):
                return text.strip(), position

    def _end(self, position: int, limit: int) -> int:
        """Where the next delimiter is, or else the end of the file."""
        data, body = self._data, _patterns(self._engine, self.delimiter)[1]
        while position <= limit:
            if (
                position == len(data)
                or self.delimiter == data[position : position + len(self.delimiter)]
            ):
                return position
            found = body.match(data, position)
            position = found.end() if found and found.end() > position else self._after(position)
            self._release(position)
        megabytes = MAX_STATEMENT_BYTES // 2**20
        raise self._error(f"the statement is longer than {megabytes} MB.", USE_A_DATABASE)

    def _after(self, position: int) -> int:
        """Passes what the pattern cannot: PostgreSQL's dollar quotes and nested comments."""
        if self._engine is Engine.POSTGRESQL:
            if self._data[position : position + 2] == b"/*":
                return self._after_comment(position)
            tag = re.compile(_DOLLAR).match(self._data, position)
            if tag and (end := self._data.find(tag[0], tag.end())) >= 0:
                return end + len(tag[0])
        raise self._unclosed(position)

    def _after_comment(self, start: int) -> int:
        depth, position = 0, start
        while mark := re.compile(rb"/\*|\*/").search(self._data, position):
            depth, position = depth + (1 if mark[0] == b"/*" else -1), mark.end()
            if depth == 0:
                return position
        raise self._unclosed(start)

    def _after_copy(self, position: int) -> int:
        while position < len(self._data):
            found = _COPY_END.search(self._data, position, position + _WINDOW)
            if found and found.end() < position + _WINDOW:
                return found.end()
            position += _WINDOW - 8
            self._release(min(position, len(self._data)))
        raise self._error("the rows of COPY do not end with \\.", "Is the file cut short?")

    def _decoded(self, start: int, end: int) -> str:
        data = self._data[start:end]
        try:
            return data.decode(self._encoding).replace("\r\n", "\n")
        except UnicodeDecodeError as error:
            line = self._first_line + data.count(b"\n", 0, error.start)
            cause = f"line {line} is not {self._encoding.upper()} text."
            raise UserError(f"Cannot read {self._name}", cause, "Save it as UTF-8.") from error

    def _line_at(self, position: int) -> int:
        while self._counted < position:
            end = min(position, self._counted + _WINDOW)
            self._line += self._data[self._counted : end].count(b"\n")
            self._counted = end
        return self._line

    def _release(self, position: int) -> None:
        if position - self._released > _WINDOW and isinstance(self._data, mmap.mmap):
            self._line_at(position)
            self._released = position
            if hasattr(mmap, "MADV_DONTNEED"):
                self._data.madvise(mmap.MADV_DONTNEED)

    def _unclosed(self, position: int) -> UserError:
        self._first_line = self._line_at(position)
        return self._error(
            "a quote or a comment is never closed.", "Check --engine. Is the file cut short?"
        )

    def _error(self, cause: str, fix: str) -> UserError:
        return UserError(f"Cannot replay {self._name}:{self._first_line}", cause, fix)
