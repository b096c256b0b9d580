"""Projects in the states that the screens are tested in."""

import keyring
import pytest
from keyring.backend import KeyringBackend

from tests.shop import JAVA


@pytest.fixture(autouse=True)
def _plain_terminal(monkeypatch):
    for name in ("NO_COLOR", "VISUAL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("EDITOR", "false")


@pytest.fixture
def written(shop):
    """Two tables were generated before."""
    shop.run("generate", "--tables", "orders,product")
    return shop


@pytest.fixture
def conflicted(written):
    """The user and the schema both changed the type of Order's note."""
    written.replace(f"{JAVA}/entity/Order.java", "private String note;", "private Object note;")
    written.sql("ALTER TABLE orders DROP note; ALTER TABLE orders ADD note INT")
    return written


@pytest.fixture
def passwords():
    """A keyring that holds its passwords in this dict."""
    kept = {}

    class InMemory(KeyringBackend):
        priority = 0

        def get_password(self, service, username):
            return kept.get(username)

        def set_password(self, service, username, password):
            kept[username] = password

        def delete_password(self, service, username):
            del kept[username]

    before = keyring.get_keyring()
    keyring.set_keyring(InMemory())
    yield kept
    keyring.set_keyring(before)
