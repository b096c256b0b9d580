"""Fills in Flyway's placeholders."""

import re

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.replay.log import Log
from dbjavagenix_tui.schema.replay.model import SqlFiles
from dbjavagenix_tui.schema.replay.scripts import Role, Script
from dbjavagenix_tui.text import read_settings

# Accounts are often named by placeholders that only a deployment sets, and shape no table.
_ABOUT_ACCOUNTS = re.compile(
    r"(?:grant|revoke|(?:create|alter|drop|set)\s+(?:user|role)|alter\s+default\s+privileges"
    r"|reassign|alter\s[^,]*\sowner\s+to\s+\S+$)",
    re.IGNORECASE,
)


class Placeholders:
    """Those of one script. A file that is not Flyway's has none."""

    def __init__(self, files: SqlFiles, script: Script, log: Log) -> None:
        flyway, self._log = files.flyway, log
        own = self._own_settings(files, script)
        default = "true" if flyway.replaces_placeholders else "false"
        self._on = (
            script.role is not Role.PLAIN and own.get("placeholderReplacement", default) == "true"
        )
        start, end = map(re.escape, (flyway.placeholder_prefix, flyway.placeholder_suffix))
        self._pattern = re.compile(rf"{start}([\w.:-]+?){end}")
        self._comment = re.compile(r"(?:^|\s)(?:--|#|/\*)[^'\n]*$")
        self._values = {
            "flyway:defaultschema": files.usual_schema,
            "flyway:database": files.database or "flyway_database",
            "flyway:filename": script.path.name,
            "flyway:table": flyway.table,
            "flyway:user": files.user or "flyway_user",
            "flyway:timestamp": "2000-01-01 00:00:00",  # The same files give the same schema.
            "flyway:workingdirectory": ".",
            "flyway:environment": "default",
            **{name.lower(): value for name, value in flyway.placeholders.items()},
        }

    def _own_settings(self, files: SqlFiles, script: Script) -> dict[str, str]:
        path = script.path.with_name(f"{script.path.name}.conf")
        if not path.is_file():
            return {}
        text = read_settings(files.root, files.name_of(path))
        settings = dict(re.findall(r"^\s*(\w+)\s*=\s*(.*?)\s*$", text, re.MULTILINE))
        if settings.get("shouldExecute", "true") != "true":
            self._log.warnings.append(
                f"{files.name_of(script.path)} is applied, whatever its shouldExecute says."
            )
        return settings

    def fill(self, statement: str) -> str:
        if not self._on:
            return statement
        if _ABOUT_ACCOUNTS.match(statement) and self._pattern.search(statement):
            return ""
        return self._pattern.sub(self._value, statement)

    def _value(self, found: re.Match[str]) -> str:
        if (value := self._values.get(found[1].lower())) is not None:
            return value
        line = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()]
        if self._comment.search(line):
            return found[0]
        raise UserError(
            f"Cannot replay {self._log.place}",
            f"the placeholder {found[0]} has no value.",
            f"Set spring.flyway.placeholders.{found[1]}, or add it to connection.placeholders "
            "in dbjavagenix.toml.",
        )
