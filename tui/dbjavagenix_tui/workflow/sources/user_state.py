"""What a user keeps across projects: saved connections, the theme, and passwords in the keyring."""

import tempfile
from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs
from msgspec import Struct, structs

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.text import read_settings

_FORMAT = 1
_NAME = "dbjavagenix-tui"


class SavedConnection(Struct, frozen=True):
    name: str
    url: str
    """Without a password."""
    schemas: tuple[str, ...] = ()
    keyring: bool = False


class UserState(Struct, frozen=True):
    format: int = _FORMAT
    theme: str = ""
    connections: tuple[SavedConnection, ...] = ()


def _path() -> Path:
    return platformdirs.user_config_path(_NAME) / "settings.json"


def load_state() -> UserState:
    path = _path()
    if not path.exists():
        return UserState()
    try:
        state = msgspec.json.decode(read_settings(path.parent, str(path)), type=UserState)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"Cannot read {path}", f"{error}.", "Correct or delete it.") from error
    if state.format > _FORMAT:
        raise UserError(f"Cannot read {path}", "a newer version wrote it.", f"Upgrade {_NAME}.")
    return state


def _store(state: UserState) -> None:
    path = _path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A temporary file is created with mode 0600, which the rename keeps.
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(msgspec.json.format(msgspec.json.encode(state)) + b"\n")
        Path(file.name).replace(path)
    except OSError as error:
        raise UserError(f"Cannot write {path}", f"{error.strerror}.") from error


def save_theme(theme: str) -> None:
    _store(structs.replace(load_state(), theme=theme))


def save_connection(connection: SavedConnection, replacing: str = "") -> None:
    """Adds a connection, or puts it in the place of the one named `replacing`."""
    state = load_state()
    saved = {each.name: each for each in state.connections}
    if not connection.name.strip():
        raise UserError("Cannot save the connection", "it has no name.", "Give it one.")
    if connection.name in saved and connection.name != replacing:
        raise UserError(
            "Cannot save the connection", f"{connection.name} is taken.", "Choose another name."
        )
    saved[replacing or connection.name] = connection
    _store(structs.replace(state, connections=tuple(saved.values())))


def delete_connection(name: str) -> None:
    """Its password leaves the keyring too, unless another saved connection has the same URL."""
    state = load_state()
    kept = tuple(each for each in state.connections if each.name != name)
    _store(structs.replace(state, connections=kept))
    for url in {each.url for each in state.connections if each.keyring} - {c.url for c in kept}:
        import keyring

        with suppress(keyring.errors.KeyringError):
            keyring.delete_password(_NAME, url)


# The keyring can stall, so call these from a worker.


def keyring_password(address: Address) -> str | None:
    import keyring

    try:
        return keyring.get_password(_NAME, address.url)
    except keyring.errors.KeyringError:
        return None


def remember_password(address: Address) -> None:
    import keyring

    try:
        keyring.set_password(_NAME, address.url, address.password or "")
    except keyring.errors.KeyringError as error:
        raise UserError(
            "The password was not saved",
            "this system has no keyring that can be used.",
            "You will be asked for it each time; or set DBJAVAGENIX_PASSWORD.",
        ) from error
