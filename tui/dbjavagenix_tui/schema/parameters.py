"""A URL's parameters, from which each engine takes what it understands."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from dbjavagenix_tui.errors import UserError

Options = dict[str, str]

_FLAGS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}
_ABOUT_TLS = re.compile("^ssl|[^s]ssl|tls|keystore|truststore|certificate")
# These sound like TLS settings, but none of them makes a connection stricter.
_HARMLESS = re.compile("sslresponsetimeout|sslcompression|.*storetype|fallbacktosystemkeystore")
# With one of these, the server is not where the URL's host and port say.
_DETOURS = (
    *("socketFactory", "cloudSqlInstance", "dnsSrv", "pipe", "namedPipePath"),
    *("service", "hostaddr", "PGHOST", "PGPORT", "PGDBNAME"),
)


class Parameters:
    """Names match whatever their letter case, hyphens and underscores."""

    def __init__(self, query: str, scheme: str) -> None:
        self.scheme = scheme
        self._left: dict[str, tuple[str, str]] = {}
        for pair in filter(None, re.split("&(?:amp;)?", query)):
            name, equals, value = pair.partition("=")
            self._left[_plain(name)] = (name, unquote(value) if equals else "true")

    def get(self, name: str) -> str:
        return self._left.get(_plain(name), ("", ""))[1]

    def take(self, *names: str) -> str:
        """Removes these parameters, and returns the first value that is not empty, if any."""
        values = [self._left.pop(_plain(name), ("", ""))[1] for name in names]
        return next(filter(None, values), "")

    def take_each(self, spellings: Mapping[str, tuple[str, ...]]) -> Options:
        """Removes and returns the options that are set. `spellings` maps a name to its aliases."""
        values = {name: self.take(name, *others) for name, others in spellings.items()}
        return {name: value for name, value in values.items() if value}

    def take_choice(self, name: str, meanings: Mapping[str, str]) -> str:
        value = self.take(name)
        meaning = {_plain(key): meaning for key, meaning in meanings.items()}.get(_plain(value))
        if value and meaning is None:
            raise UserError(
                "Cannot read the database URL",
                f"{name} has a value that is not supported.",
                f"Use one of: {', '.join(meanings)}.",
            )
        return meaning or ""

    def take_flag(self, name: str) -> bool | None:
        return {"on": True, "off": False}.get(self.take_choice(name, _FLAGS))

    def refuse_detours(self) -> None:
        """Fails on a parameter without which another database than the meant one would be read."""
        names = [name for name in _DETOURS if self.get(name).lower() not in ("", "false")]
        if names:
            raise UserError(
                "Cannot read the database URL",
                f"{names[0]} decides which database is reached, and cannot be honoured here.",
                "Give a URL with the server's own host and port, or those of a local proxy.",
            )

    def refuse_unknown_tls(self, advice: str) -> None:
        """Fails on an unsupported TLS parameter, as ignoring it could weaken the connection."""
        names = [
            name
            for plain, (name, _) in self._left.items()
            if _ABOUT_TLS.search(plain) and not _HARMLESS.fullmatch(plain)
        ]
        if names:
            raise UserError(
                "Unsupported TLS setting",
                f"{', '.join(names)} cannot be honoured here, and the connection would be "
                "less secure without it.",
                advice,
            )


def _plain(word: str) -> str:
    return re.sub(r"[-_\s]", "", word).lower()
