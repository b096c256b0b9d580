"""An account that cannot see or read all of a table gets a warning, and no other account does."""

import itertools
from dataclasses import replace

import pytest

from tests.databases import dialect
from tests.schema.reading import open_database

ODD = "a %s `b"
NUMBERS = itertools.count()


@pytest.fixture
def account(make_database, server_engine):
    """`account(*grants)` gives a login with just those privileges, held through a role if asked."""
    postgresql = dialect(server_engine) == "postgresql"
    odd = f'"{ODD}"' if postgresql else f"`{ODD.replace('`', '``')}`"
    database = make_database(
        server_engine,
        "CREATE TABLE person (id int PRIMARY KEY, name text, salary int);"
        f"CREATE TABLE {odd} (id int PRIMARY KEY, secret int)",
    )

    def make(*grants, by_role=False):
        name = f"limited{next(NUMBERS)}"
        user = name if postgresql else f"{name}@'127.0.0.1'"
        login = "PASSWORD" if postgresql else "IDENTIFIED BY"
        script = [f"CREATE USER {user} {login} '{database.password}'", f"CREATE ROLE {name}_role"]
        holder = f"{name}_role" if by_role else user
        script += (f"GRANT {grant.replace('ODD', odd)} TO {holder}" for grant in grants)
        script.append(f"GRANT {name}_role TO {user}")
        if not postgresql:
            word = "FOR" if server_engine == "mariadb" else "TO"
            script.append(f"SET DEFAULT ROLE {name}_role {word} {user}")
        database.execute(";".join(script))
        return replace(database, user=name)

    return make


def warnings(login):
    return open_database(login.url).read_schema().warnings


@pytest.mark.parametrize("by_role", [False, True])
def test_columns_that_are_not_granted_are_warned_of(account, server_engine, by_role):
    login = account("SELECT (id, name) ON person", "SELECT (id) ON ODD", by_role=by_role)
    odd, person = warnings(login)
    if server_engine == "postgresql":
        assert person.startswith("person: this user may not read salary,")
        assert odd.startswith(f"{ODD}: this user may not read secret,")
    else:
        assert person.startswith("person has columns that this user may not see")
        assert odd.startswith(f"{ODD} has columns that this user may not see")


def test_a_table_or_column_that_may_only_be_written_is_warned_of(account):
    whole, part = warnings(account("INSERT, SELECT (id) ON person", "INSERT ON ODD"))
    assert whole.startswith("Unreadable for this user")
    assert whole.endswith(f": {ODD}.")
    assert part.startswith("person: this user may not read name, salary,")


@pytest.mark.parametrize("by_role", [False, True])
def test_an_account_that_may_read_every_column_gets_no_warning(account, by_role):
    grants = ("SELECT (id, name, salary) ON person", "SELECT, UPDATE (secret) ON ODD")
    assert warnings(account(*grants, by_role=by_role)) == ()


def test_check_and_generate_show_the_warning(account, shop):
    url = account("SELECT (id, name) ON person", "SELECT ON ODD").url
    shop.add_dependency("org.postgresql:postgresql")
    shop.add_dependency("com.mysql:mysql-connector-j")
    for command in (["generate", "--tables", "person"], ["check"]):
        assert "warning: person" in shop.run(*command, "--url", url).stderr
