import stat
from dataclasses import replace

import keyring
import pytest
from keyring.backend import KeyringBackend

from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.workflow.sources import user_state
from dbjavagenix_tui.workflow.sources.connection import connect
from dbjavagenix_tui.workflow.sources.datasources import choose_source, url_source
from dbjavagenix_tui.workflow.sources.user_state import SavedConnection
from dbjavagenix_tui.workflow.workspace import open_workspace

CONFIG = "src/main/resources/application.yml"


@pytest.fixture(scope="module")
def database(make_database):
    script = "CREATE TABLE book (id int PRIMARY KEY); CREATE SCHEMA hr; CREATE TABLE hr.pay (a int)"
    return make_database("postgresql", script)


@pytest.fixture
def vault():
    class Vault(KeyringBackend):
        priority = 0
        passwords = {}

        def get_password(self, service, username):
            return self.passwords.get(username)

        def set_password(self, service, username, password):
            self.passwords[username] = password

        def delete_password(self, service, username):
            del self.passwords[username]

    before = keyring.get_keyring()
    keyring.set_keyring(Vault())
    yield Vault.passwords
    keyring.set_keyring(before)


def without_password(database):
    return database.url.replace(f":{database.password}", "")


def configure(shop, database):
    url = f"jdbc:postgresql://{database.host}:{database.port}/{database.name}"
    login = f"username: {database.user}, password: {database.password}"
    shop.write(CONFIG, f"spring.datasource: {{url: '{url}', {login}}}")


def test_the_url_flag_beats_a_profile_which_beats_the_variable_which_beats_the_recipe(
    shop, monkeypatch
):
    shop.write("dbjavagenix.toml", '[connection]\nurl = "recipe.db"')
    workspace = open_workspace(shop.root)
    assert choose_source(workspace).label == "recipe.db"
    monkeypatch.setenv("DBJAVAGENIX_URL", "variable.db")
    assert choose_source(workspace).label == "variable.db"
    assert choose_source(workspace, profile="default").label == "demo.db"
    assert choose_source(workspace, url="flag.db", profile="default").label == "flag.db"


def test_several_datasources_and_no_active_profile_is_an_error_that_lists_them(shop):
    shop.write(CONFIG, "")
    for name in ("dev", "prod"):
        shop.write(
            CONFIG.replace(".yml", f"-{name}.yml"), f"spring.datasource.url: jdbc:sqlite:{name}"
        )
    assert "one of dev, prod" in shop.run("inspect", expect=2).stderr


def test_the_password_of_the_project_is_used_but_never_stored_or_shown(shop, database):
    configure(shop, database)
    result = shop.run("generate", "--all", "--fix-build", "--url", without_password(database))
    holders = [
        p for p, data in shop.snapshot().items() if database.password.encode() in (data or b"")
    ]
    assert holders == [CONFIG]
    assert database.password not in result.output + shop.run("doctor", "--json").output


def test_the_password_of_the_project_goes_to_no_other_server(shop, database):
    configure(shop, replace(database, port=database.port - 1))
    result = shop.run("inspect", "--url", without_password(database), expect=2)
    assert "no password was given" in result.stderr


def test_a_password_from_the_environment(shop, database, monkeypatch):
    monkeypatch.setenv("DBJAVAGENIX_PASSWORD", database.password)
    assert "book" in shop.run("inspect", "--url", without_password(database)).stdout


def test_a_refused_login_can_be_tried_again_with_a_typed_password(database):
    source = url_source(without_password(database), "typed")
    with pytest.raises(UserError) as refused:
        connect(source, None)
    assert refused.value.kind is Kind.LOGIN
    assert len(connect(source, None, database.password).schema.tables) == 2


def test_a_remembered_password_lives_in_the_keyring_until_its_connection_is_deleted(
    database, vault
):
    address = url_source(database.url, "typed").address
    user_state.remember_password(address)
    user_state.save_connection(SavedConnection("dev", address.url, keyring=True))
    assert connect(url_source(address.url, "saved"), None).address == address
    user_state.delete_connection("dev")
    assert vault == {}


def test_saved_connections_are_private_and_keep_their_place_when_renamed(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    for name in ("a", "b"):
        user_state.save_connection(SavedConnection(name, f"{name}.db"))
    user_state.save_theme("nord")
    user_state.save_connection(SavedConnection("c", "c.db"), replacing="a")
    with pytest.raises(UserError, match="b is taken"):
        user_state.save_connection(SavedConnection("b", "other.db"))
    state = user_state.load_state()
    assert (state.theme, [each.name for each in state.connections]) == ("nord", ["c", "b"])
    [file] = (tmp_path / "dbjavagenix-tui").iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_reading_fewer_schemas_does_not_turn_written_tables_into_orphans(shop, database):
    configure(shop, database)
    shop.run("generate", "--tables", "book", "--fix-build")
    statuses = shop.statuses("generate", "--all", "--schema", "hr", "--prune")
    assert "orphan" not in statuses.values()
    assert shop.statuses("check") == {}
