"""Makes a dump fit to be a first migration, by leaving out what ties it to its old server."""

import re
from pathlib import Path

from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.schema.replay.statements import statement_spans, without_undoing

_OPENING = rb"(?:/\*M?!\d*\s*)?"
# The client's commands, the choice of a database, owners and rights, and Flyway's own table.
_OF_THE_OLD_SERVER = re.compile(
    _OPENING + rb"(?:\\|\.|use\s|(?:create|drop|alter|comment\s+on)\s+database\b|grant\s|revoke\s"
    rb"|alter\s+default\s+privileges|alter\s[^;]*\sowner\s+to\s+\S+;|comment\s+on\s+extension"
    rb"|set\s+(?:@@(?:global\.|session\.sql_log_bin)|transaction_timeout|session\s+authorization)"
    rb"|unlock\s+tables|lock\s+tables?\s|[^(';]*\bflyway_schema_history)",
    re.IGNORECASE,
)
_BY_ENGINE = {
    Engine.MYSQL: re.compile(_OPENING + rb"(?:create|drop)\s+schema\b", re.IGNORECASE),
    Engine.SQLITE: re.compile(
        rb"(?:begin(?:\s+transaction)?|commit|pragma\s+foreign_keys\s*=\s*\w+)\s*;", re.IGNORECASE
    ),
}
_DEFINER = re.compile(rb"\bDEFINER\s*=\s*`[^`]*`@`[^`]*`")
_SANDBOX = re.compile(rb"\A/\*M?!999999.*?\*/")


def portable(path: Path, name: str, engine: Engine) -> tuple[bytes, int]:
    """The file's new bytes, and how many statements are left out."""
    data, kept, done, left_out = without_undoing(path.read_bytes()), [], 0, 0
    for start, end in statement_spans(data, name, engine):
        kept.append(data[done:start])
        statement, done = data[start:end], end
        own = _BY_ENGINE.get(engine)
        if _OF_THE_OLD_SERVER.match(statement[:2000]) or (own and own.match(statement)):
            left_out += 1
        elif statement[:6].lower() == b"insert":
            kept.append(statement)
        else:
            kept.append(_DEFINER.sub(b"", statement))
    return _SANDBOX.sub(b"", b"".join([*kept, data[done:]])), left_out
