"""The form for a connection, in which the URL and the fields follow each other."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.address import Address, parse_url
from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.ui.dialogs.form import Entry, Form, Values

_KEYRING = "Remember password"
_LIVE = tuple(each for each in Engine if each is not Engine.H2)
_OF_A_SERVER = ("Host", "Port", "User", "Password", "Schemas", _KEYRING)
_ENTRIES = (
    Entry(
        "URL",
        help="A plain, JDBC or SQLAlchemy URL, or a SQLite file. Or press tab and use the fields.",
        placeholder="postgresql://user@localhost:5432/shop",
    ),
    Entry("Engine", Engine.MYSQL.value, "mysql is MariaDB too.", _LIVE),
    Entry("Host", "localhost"),
    Entry("Port", placeholder="the engine's usual one"),
    Entry("User"),
    Entry("Password", help="It is never written to a file.", placeholder="ask", secret=True),
    Entry("Database", help="Its name, or the path of a SQLite file. Empty: choose from a list."),
    Entry("Schemas", help="With commas between them.", placeholder="the usual ones"),
    Entry("Save as", help="A name keeps it for every project.", placeholder="not saved"),
    Entry(_KEYRING, False, "Keeps the password of a saved connection in the system's keyring."),
)


class Answer(NamedTuple):
    address: Address | None = None
    schemas: tuple[str, ...] = ()
    name: str = ""
    keyring: bool = False


class ConnectionForm(Form):
    def __init__(self, title: str, start: Answer, submit: Callable[[Answer], None]) -> None:
        super().__init__(title, _ENTRIES, lambda values: submit(self._answer(values)))
        self._address = start.address
        self.values |= {
            "Schemas": ", ".join(start.schemas),
            "Save as": start.name,
            _KEYRING: start.keyring,
        }
        if start.address:
            self._take(start.address)

    def shown_entries(self) -> Sequence[Entry]:
        server = self.values["Engine"] != Engine.SQLITE
        return [entry for entry in _ENTRIES if server or entry.label not in _OF_A_SERVER]

    def store(self, label: str, value: str | bool) -> None:
        if label == "URL":
            if value:
                self._take(parse_url(str(value), Path()))
        elif label in ("Engine", "Host", "Port", "User", "Database"):
            changes = {"Port": "", label: value} if label == "Engine" else {label: value}
            self._address = self._from_fields(self.values | changes)
            self.values |= changes | {"URL": self._address.url if self._address else ""}
        else:
            self.values[label] = value
        self.redraw()

    def _take(self, address: Address) -> None:
        self._address = address
        self.values |= {
            "URL": address.url,
            "Engine": address.engine.value,
            "Host": address.host or "localhost",
            "Port": str(address.port or ""),
            "User": address.user,
            "Password": address.password or self.values["Password"],
            "Database": address.database,
        }

    def _from_fields(self, values: Values) -> Address | None:
        if values["Engine"] == Engine.SQLITE:
            return parse_url(values["Database"], Path()) if values["Database"] else None
        host = f"[{values['Host']}]" if ":" in values["Host"] else values["Host"]
        port = f":{values['Port']}" if values["Port"] else ""
        server = parse_url(f"{values['Engine']}://{host}{port}/", Path())
        # The URL's parameters, such as its TLS settings, outlive an edit of a field.
        old = self._address if self._address and self._address.engine is server.engine else server
        return replace(
            old,
            host=server.host,
            port=server.port,
            user=values["User"],
            database=values["Database"],
        )

    def _answer(self, values: Values) -> Answer:
        if self._address is None:
            raise UserError(
                "No database", "none is named yet.", "Press space on URL, or on each field."
            )
        server = self._address.engine is not Engine.SQLITE
        if server and values[_KEYRING] and not values["Save as"]:
            raise UserError(
                "Cannot remember the password", "the connection has no name.", "Fill in Save as."
            )
        schemas = tuple(filter(None, map(str.strip, values["Schemas"].split(","))))
        return Answer(
            replace(self._address, password=(server and values["Password"]) or None),
            schemas if server else (),
            values["Save as"],
            server and values[_KEYRING],
        )
