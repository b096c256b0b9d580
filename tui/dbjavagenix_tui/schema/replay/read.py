"""Reads the schema that SQL files make."""

import re
from collections.abc import Callable, Sequence
from importlib import import_module

from msgspec import structs

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.catalog import check_size
from dbjavagenix_tui.schema.model import Schema
from dbjavagenix_tui.schema.replay.log import Log, RefusedError, UnclearError
from dbjavagenix_tui.schema.replay.model import Replay, SqlFiles
from dbjavagenix_tui.schema.replay.placeholders import Placeholders
from dbjavagenix_tui.schema.replay.scripts import Role, Script, find_scripts
from dbjavagenix_tui.schema.replay.statements import read_statements

# A dump may first clear away what an earlier run of it has made.
_CLEARING = re.compile(
    r"drop\s[^,]*|alter\s+table\s[^,]*\sdrop\s+(?:constraint|foreign|default|identity)\b[^,]*",
    re.IGNORECASE,
)


def start_replay(files: SqlFiles, log: Log) -> Replay:
    # Imported by name, so that only this engine's parser is loaded.
    module = import_module(f"dbjavagenix_tui.schema.replay.{files.product.engine}.replay")
    start: Callable[[SqlFiles, Log], Replay] = module.start
    return start(files, log)


def read_sql(files: SqlFiles, schemas: Sequence[str] = ()) -> Schema:
    scripts, warnings = find_scripts(files)
    log = Log(warnings=warnings)
    replay = start_replay(files, log)
    read = sum(_run(replay, files, script, log) for script in scripts)
    try:
        schema = replay.schema(schemas)
    except (UnclearError, RefusedError) as error:
        raise log.failure(error, ", ".join(map(files.name_of, files.paths))) from error
    warnings = list(dict.fromkeys([*log.warnings, *schema.warnings]))
    if not schema.tables:
        names = ", ".join(map(files.name_of, files.paths))
        cause = "no statement there leaves one" if scripts else "there is no SQL file"
        raise UserError(f"No tables in {names}", f"{cause}.", " ".join(warnings))
    return structs.replace(
        schema, warnings=tuple(warnings), unread=tuple(log.unread), files=read, queries=0
    )


def _run(replay: Replay, files: SqlFiles, script: Script, log: Log) -> int:
    """Returns how many files that has read."""
    log.strict = script.role is not Role.PLAIN
    replay.begin_file()
    try:
        if script.role is Role.CHANGELOG:
            from dbjavagenix_tui.schema.replay.liquibase.update import update

            return update(replay, files, script.path, log)
        _run_statements(replay, files, script, log)
    except (UnclearError, RefusedError) as error:
        raise log.failure(error) from error
    except RecursionError as error:
        raise log.failure(UnclearError("the statement is nested too deeply")) from error
    return 1


def _run_statements(replay: Replay, files: SqlFiles, script: Script, log: Log) -> None:
    name, placeholders = files.name_of(script.path), Placeholders(files, script, log)
    continues = files.init.continues_on_error and script.path in files.init.scripts
    for text, line in read_statements(files, script, replay.is_whole):
        log.place = f"{name}:{line}"
        try:
            replay.run(placeholders.fill(text))
        except (UnclearError, RefusedError) as error:
            if _is_harmless(files, script, text, error):
                continue
            if not (continues and isinstance(error, RefusedError) and not error.halfway):
                raise
            log.warn(f"passed over, as continue-on-error says: {error}.")
        check_size(replay.size())


def _is_harmless(files: SqlFiles, script: Script, statement: str, error: Exception) -> bool:
    # Flyway has made its own table by then, and no code is generated for that.
    if re.fullmatch(rf"(?i)there is no table (?:.*\.)?{re.escape(files.flyway.table)}", str(error)):
        return True
    is_missing = isinstance(error, RefusedError) and re.search("there is no |no such ", str(error))
    return bool(script.role is Role.PLAIN and is_missing and _CLEARING.fullmatch(statement))
