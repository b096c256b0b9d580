import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from dbjavagenix_tui.errors import Kind
from tests.databases import TestDatabase, dialect
from tests.schema.proxy import proxy
from tests.schema.reading import failure, open_database

CLEAR_TEXT = "?sslmode=disable"


@pytest.fixture
def stored(make_database, server_engine):
    return make_database(server_engine, "CREATE TABLE t (id int PRIMARY KEY)")


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def refusal(url):
    return failure(open_database(url).read_schema)


def test_a_refused_login_asks_for_another_password(stored):
    wrong = refusal(replace(stored, password="not-this-one").url)
    assert (wrong.kind, "wrong password" in wrong.cause) == (Kind.LOGIN, True)
    assert "not-this-one" not in str(wrong)
    absent = refusal(open_database(stored.url).address.url)
    assert (absent.kind, "no password" in absent.cause) == (Kind.LOGIN, True)


def test_an_empty_password_is_not_filled_in_from_the_environment(make_database, monkeypatch):
    stored = make_database("postgresql")
    monkeypatch.setenv("PGPASSWORD", stored.password)
    assert refusal(replace(stored, password="").url).kind is Kind.LOGIN


def test_an_unknown_database_and_a_closed_port_are_named(stored, closed_port):
    unknown = refusal(replace(stored, name="nowhere").url)
    assert (unknown.kind, unknown.title) == (Kind.CANNOT_RUN, "Unknown database")
    closed = refusal(replace(stored, port=closed_port).url)
    assert f"nothing listens on 127.0.0.1:{closed_port}" in closed.cause


@pytest.mark.parametrize("engine", ["postgresql", "mysql"])
def test_an_unknown_host_is_named(engine, monkeypatch):
    def no_such_name(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", no_such_name)  # No name server is asked.
    assert "db.invalid is unknown" in refusal(f"{engine}://db.invalid/shop").cause


def test_a_server_that_never_answers_is_given_up():
    with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor() as pool:
        port = silent.getsockname()[1]
        urls = [TestDatabase(engine, "shop", port).url for engine in ("postgresql", "mysql")]
        for error in pool.map(refusal, urls):
            assert "did not answer within 5 seconds" in error.cause


def test_a_connection_lost_halfway_gives_no_half_schema(stored, caplog):
    indexes = {"postgresql": b"pg_index", "mysql": b"statistics"}[dialect(stored.engine)]
    with proxy(stored.port, cut_at=indexes) as port:
        assert refusal(replace(stored, port=port).url + CLEAR_TEXT).title == "Connection lost"
    assert caplog.text == ""


def test_a_connection_that_drops_later_is_reported_and_the_next_call_works(stored):
    with proxy(stored.port, cut_at=b"doomed") as port:
        database = open_database(replace(stored, port=port).url + CLEAR_TEXT)
        assert failure(database.query, "SELECT 'doomed'").title == "Connection lost"
        assert database.query("SELECT 1").rows == ((1,),)
    assert failure(database.query, "SELECT 1").fix.startswith("Start the server")


def test_a_jdbc_url_goes_on_to_its_next_host(stored, closed_port):
    url = (
        f"jdbc:{dialect(stored.engine)}://127.0.0.1:{closed_port},127.0.0.1:{stored.port}"
        f"/{stored.name}?user={stored.user}&password={stored.password}&useUnicode=true"
    )
    assert stored.name in open_database(url).databases()


@pytest.mark.parametrize(
    ("engine", "parameters"),
    [
        ("postgresql", "ssl=true"),
        ("postgresql", "sslmode=require"),
        ("mariadb", "useSSL=true&requireSSL=true"),
        ("mysql", "sslMode=VERIFY_CA"),
        ("mysql", "sslMode=VERIFY_IDENTITY&ssl_ca={ca}"),
    ],
)
def test_tls_that_was_asked_for_is_never_dropped(
    make_database, database_server, engine, parameters
):
    # Only MySQL has a certificate: one that it made itself, and that names no host.
    parameters = parameters.format(ca=database_server(engine).folder / "data/ca.pem")
    assert refusal(f"{make_database(engine).url}?{parameters}").title == "Cannot connect securely"


@pytest.mark.parametrize(
    ("parameters", "encrypted"),
    [
        ("", True),
        ("sslMode=REQUIRED", True),
        ("sslMode=VERIFY_CA&ssl_ca={ca}", True),
        ("useSSL=false", False),
    ],
)
def test_mysql_is_encrypted_as_asked(make_database, database_server, parameters, encrypted):
    stored = make_database("mysql")
    parameters = parameters.format(ca=database_server("mysql").folder / "data/ca.pem")
    with proxy(stored.port, cut_at=b"readable") as port:
        database = open_database(f"{replace(stored, port=port).url}?{parameters}")
        if encrypted:
            assert database.query("SELECT 'readable'").rows == (("readable",),)
        else:
            assert failure(database.query, "SELECT 'readable'").title == "Connection lost"


@pytest.mark.parametrize("engine", ["postgresql", "mysql"])
@pytest.mark.parametrize("greeting", [b"", b"HTTP/1.1 400 Bad Request\r\n\r\n", b"\2\0\0\0ab"])
def test_another_kind_of_server_on_the_port_is_an_error(engine, greeting):
    with socket.create_server(("127.0.0.1", 0)) as other, ThreadPoolExecutor() as pool:
        url = TestDatabase(engine, "shop", other.getsockname()[1]).url
        error = pool.submit(refusal, url + CLEAR_TEXT)
        with other.accept()[0] as client:
            client.sendall(greeting)
        assert error.result().title in ("Cannot connect", "Connection lost")
