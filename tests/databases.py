"""A database that a test may write to, and the schemas that tests load into one."""

import os
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest

USER = "tester"
PASSWORD = "s3cret-Pa55"

_DELIMITER = re.compile(r"^\s*DELIMITER\s+(\S+)\s*$", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class TestDatabase:
    __test__ = False

    engine: str
    name: str
    """On SQLite, the file's path."""
    port: int = 0
    host: str = "127.0.0.1"
    user: str = USER
    password: str = PASSWORD

    @property
    def url(self):
        """With the password."""
        if self.engine == "sqlite":
            return f"sqlite:///{self.name}"
        login = f"{self.user}:{self.password}"
        return f"{dialect(self.engine)}://{login}@{self.host}:{self.port}/{self.name}"

    def execute(self, script):
        """Runs and commits any number of statements, as the engine's own client would."""
        with closing(self.connect()) as connection:
            if self.engine == "sqlite":
                connection.executescript(script)
                return
            cursor = connection.cursor()
            for batch in filter(str.strip, _batches(script)):
                cursor.execute(batch)
                while cursor.nextset():
                    pass

    def query(self, sql, params=None):
        """The rows of one statement, as tuples. `%s` marks a parameter on every engine."""
        with closing(self.connect()) as connection:
            cursor = connection.cursor()
            if params is None:
                cursor.execute(sql)
            else:
                cursor.execute(sql.replace("%s", "?") if self.engine == "sqlite" else sql, params)
            return list(cursor.fetchall()) if cursor.description else []

    def connect(self):
        """The driver's own connection, in autocommit mode."""
        if self.engine == "sqlite":
            connection = sqlite3.connect(self.name, isolation_level=None)
            connection.execute("PRAGMA synchronous = OFF")
            return connection
        login = {"host": self.host, "port": self.port, "user": self.user, "password": self.password}
        if self.engine == "postgresql":
            import psycopg

            return psycopg.connect(**login, dbname=self.name, autocommit=True)
        import pymysql

        return pymysql.connect(
            **login,
            database=self.name,
            autocommit=True,
            ssl_disabled=True,
            client_flag=pymysql.constants.CLIENT.MULTI_STATEMENTS,
        )


def dialect(engine):
    return "mysql" if engine == "mariadb" else engine


def case_sql(engine):
    """The awkward tables in tests/cases."""
    return (Path(__file__).parent / "cases" / f"{dialect(engine)}.sql").read_text("utf-8")


def public_sql(name, engine):
    """Sakila, Pagila, Chinook, RuoYi or PetClinic, by its lower-case name."""
    folder = os.environ.get("DBJAVAGENIX_SCHEMAS")
    if not folder:
        pytest.skip("set DBJAVAGENIX_SCHEMAS to the folder of the public schemas")
    return Path(folder, f"{name}.{dialect(engine)}.sql").read_text("utf-8-sig")


def _batches(script):
    first, *rest = _DELIMITER.split(script)
    yield first
    for delimiter, text in zip(rest[::2], rest[1::2], strict=True):
        yield from [text] if delimiter == ";" else text.split(delimiter)
