import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.pretty import pretty_repr

from dbjavagenix_tui.schema.address import parse_url, redact
from tests.databases import PASSWORD
from tests.schema.reading import failure


def parse(text):
    return parse_url(text, Path("/app"))


@pytest.mark.parametrize(
    ("text", "url"),
    [
        (" mysql+pymysql://me:pw@db/shop?charset=utf8\n", "mysql://me@db:3306/shop"),
        ("postgres://me@db:6543/my%20shop", "postgresql://me@db:6543/my%20shop"),
        ("postgresql+psycopg2://[::1]/shop", "postgresql://[::1]:5432/shop"),
        ("postgresql:///shop?host=/run/pg", "postgresql://localhost:5432/shop?host=/run/pg"),
        ("jdbc:postgresql:shop", "postgresql://localhost:5432/shop"),
        ("jdbc:postgresql://a,b:1/s?currentSchema=x", "postgresql://a:5432,b:1/s?currentSchema=x"),
        ("jdbc:p6spy:mysql://db:1/ry-vue?useUnicode=true&user=me", "mysql://me@db:1/ry-vue"),
        ("jdbc:mysql:loadbalance://a:1,b:2/shop", "mysql://a:1,b:2/shop"),
        ("jdbc:mysql:aws://h/db", "mysql://h:3306/db"),
        ("jdbc:aws-wrapper:postgresql://h/db?wrapperPlugins=efm", "postgresql://h:5432/db"),
        ("jdbc:otel:aws-wrapper:mariadb://h:1/db", "mysql://h:1/db"),
        ("jdbc:otel:sqlite:shop.db", "sqlite:////app/shop.db"),
        ("jdbc:mariadb:load-balance-read://a:1,b:2/shop", "mysql://a:1,b:2/shop"),
        ("jdbc:postgresql://h/db?sslResponseTimeout=9000", "postgresql://h:5432/db"),
        ("jdbc:mysql://h/db?trustCertificateKeyStoreType=JKS&dnsSrv=false", "mysql://h:3306/db"),
        ("JDBC:MariaDB://my_db", "mysql://my_db:3306/"),
        ("data/shop.db", "sqlite:////app/data/shop.db"),
        ("sqlite:///../shop.db", "sqlite:////shop.db"),
        ("sqlite+pysqlite:////var/shop.db", "sqlite:////var/shop.db"),
        ("jdbc:sqlite:./shop.db?foreign_keys=on", "sqlite:////app/shop.db"),
        ("jdbc:sqlite:file:/var/my%20shop.db?cache=shared", "sqlite:////var/my shop.db"),
        ("file:///var/shop.db", "sqlite:////var/shop.db"),
        ("~/shop.db", "sqlite:////home/me/shop.db"),
    ],
)
def test_each_form_is_read_and_written_back(text, url, monkeypatch):
    monkeypatch.setenv("HOME", "/home/me")
    monkeypatch.setenv("USERPROFILE", "/home/me")
    if os.name == "nt" and url.startswith("sqlite:"):  # There the path gets a drive.
        url = "sqlite:///" + os.path.abspath(url.removeprefix("sqlite:///"))
    address = parse(text)
    assert address.url == url
    assert parse(url).with_login(password=address.password) == address


@pytest.mark.parametrize("password", ["p@ss", "a/b", "a#b?c", "a:b@c/d@e", "100%", "1234", "a+b c"])
def test_a_password_needs_no_escapes(password):
    for url in (
        f"mysql://me:{password}@db:1/shop?x=a@b",
        f"jdbc:mysql://db:1/shop?password={password}&user=me",
    ):
        address = parse(url)
        assert (address.password, address.url) == (password, "mysql://me@db:1/shop")
        assert redact(url) == url.replace(password, "***")


@given(st.text(min_size=1), st.text(), st.text(), st.sampled_from(["mysql", "postgresql"]))
def test_any_escaped_login_and_name_survive(user, password, name, engine):
    login = f"{quote(user, safe='')}:{quote(password, safe='')}"
    address = parse(f"{engine}://{login}@db/{quote(name, safe='')}")
    assert (address.user, address.password, address.database) == (user, password, name)
    assert parse(address.url).with_login(password=password) == address


def test_the_password_is_in_nothing_that_is_shown():
    address = parse("postgresql://db/shop").with_login("me", PASSWORD)
    shown = [repr(address), str(address), pretty_repr(address), address.url, address.jdbc_url]
    assert PASSWORD not in " ".join([*shown, address.label])


@pytest.mark.parametrize(
    "url",
    [
        "jdbc:oracle:thin:scott/***@//db:1521/xe",
        "jdbc:oracle:thin:scott/***@db:1521:xe",
        "jdbc:sqlserver://db:1433;user=sa;password=***;encrypt=true",
        "jdbc:h2:mem:test;PASSWORD=***",
        "jdbc:db2://db:50000/shop:password=***;",
        "jdbc:mysql://db/shop?trustCertificateKeyStorePassword=***&useSSL=true",
        "mysql://me:***@db:port/shop",
        "jdbc:mysql://db:3306/shop;password=***",
        "me:***@db/shop",
        "host=db password=***",
    ],
)
def test_urls_that_cannot_be_used_are_still_redacted(url):
    for password in (PASSWORD, f"a@{PASSWORD}"):
        assert redact(url.replace("***", password)) == url
        failure(parse, url.replace("***", password))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("jdbc:h2:mem:test", "H2 runs inside the JVM"),
        ("jdbc:p6spy:oracle:thin:@db:1521:xe", "Oracle"),
        ("mongodb://db/shop", "no reader for mongodb"),
        ("jdbc:sqlite::memory:", "in memory"),
        ("sqlite://", "in memory"),
        ("mysql://db:99999/shop", "port"),
        ("mysql://db/shop?sslMode=STRICT", "sslMode"),
        ("jdbc:mysql://db/shop?trustCertificateKeyStoreUrl=file:a.jks", "trustCertificateKeyStore"),
        ("jdbc:postgresql://db/shop?sslfactory=com.acme.Pinned", "sslfactory"),
        ("jdbc:postgresql://db/shop?sslhostnameverifier=a.B", "sslhostnameverifier"),
        ("jdbc:mysql:fabric://h/db", "mysql:fabric: is not a known"),
        ("jdbc:postgresql:other://h/db", "postgresql:other: is not a known"),
        ("jdbc:other:mysql://h/db", "no reader for other"),
        ("jdbc:mysql:db", "not well formed"),
        ("jdbc:mysql:/h/db", "not well formed"),
        ("jdbc:postgresql:h:5432/db", "not well formed"),
        ("jdbc:mysql+srv://h/db", "DNS SRV"),
        ("jdbc:mysql://h/db?dnsSrv=true", "dnsSrv"),
        ("jdbc:mysql:///db?cloudSqlInstance=a:b:c&useSSL=false", "cloudSqlInstance"),
        ("jdbc:postgresql:///db?socketFactory=a.B&sslmode=disable", "socketFactory"),
        ("postgresql:///db?service=production", "service"),
        ("  ", "empty"),
    ],
)
def test_what_cannot_be_used_is_refused_with_the_reason(text, cause):
    assert cause in failure(parse, text).cause


@pytest.mark.parametrize(
    ("text", "parameters"),
    [
        ("jdbc:mysql://db/s?useSSL=true", ""),
        ("jdbc:mysql://db/s?useSSL=false&verifyServerCertificate=true", "sslMode=DISABLED"),
        ("jdbc:mysql://db/s?useSSL=true&requireSSL=true", "sslMode=REQUIRED"),
        ("jdbc:mysql://db/s?useSSL=true&verifyServerCertificate=true", "sslMode=VERIFY_CA"),
        ("jdbc:mysql://db/s?useSSL=false&sslMode=verify_identity", "sslMode=VERIFY_IDENTITY"),
        ("jdbc:mysql://db/s?serverTimezone=GMT%2B8", "connectionTimeZone=GMT%2B8"),
        ("jdbc:mariadb://db/s?useSsl=true", "sslMode=VERIFY_IDENTITY"),
        ("jdbc:mariadb://db/s?useSsl=true&trustServerCertificate=true", "sslMode=REQUIRED"),
        ("mysql://db/s?ssl_ca=/ca.pem&ssl_check_hostname=false", "sslMode=VERIFY_CA"),
        ("mysql://localhost/s", "allowPublicKeyRetrieval=true"),
        ("jdbc:postgresql://db/s?ssl", "sslmode=verify-full"),
        ("jdbc:postgresql://db/s?ssl=true&sslmode=require", "sslmode=require"),
        ("postgresql://db/s?channel_binding=require", "channelBinding=require"),
        ("jdbc:postgresql://db/s?targetServerType=master", "targetServerType=primary"),
        ("shop.db", "foreign_keys=true"),
    ],
)
def test_the_jdbc_url_means_the_same(text, parameters):
    address = parse(text)
    assert address.jdbc_url.partition("?")[2] == parameters
    assert parse(address.url) == address


def test_reading_a_url_loads_no_database_library():
    code = "import sys, dbjavagenix_tui.schema.address; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sqlalchemy", "psycopg", "pymysql"} & set(loaded)
