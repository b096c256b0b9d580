"""A project that `new` has made lets in nobody but its local user and the holders of a token."""

import base64

import pytest

from dbjavagenix_tui.workflow.new_project.starters import boot_lines
from tests.java import maven
from tests.java.access.tokens import Issuer
from tests.java.application import started
from tests.java.cells import FLAVORS
from tests.java.project import configure
from tests.shop import Shop, run

SQL = """
CREATE TABLE orders (id INTEGER PRIMARY KEY, note TEXT);
CREATE TABLE category (id INTEGER PRIMARY KEY, name TEXT, parent_id INT REFERENCES category (id));
INSERT INTO orders VALUES (1, 'first');
"""
OWN_USERS = """package com.acme;

import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UserDetailsService;

@org.springframework.stereotype.Service
public class Users implements UserDetailsService {
    @Override
    public UserDetails loadUserByUsername(String name) {
        return User.withUsername(name).password("{noop}own")
                .authorities("SCOPE_orders:read").build();
    }
}
"""
PASSWORD = "open sesame"
LOCAL_USER = [f"spring.security.user.password={PASSWORD}"]


def basic(name, password):
    return {"Authorization": "Basic " + base64.b64encode(f"{name}:{password}".encode()).decode()}


@pytest.fixture(
    params=[
        pytest.param(
            (boot, FLAVORS[at % len(FLAVORS)]),
            id=boot,
            marks=pytest.mark.java if boot in ("2.3", "2.7", "3.5", "4.2") else pytest.mark.matrix,
        )
        for at, boot in enumerate(boot_lines())
    ]
)
def made(request, make_database, tmp_path):
    """The project, the Java release that it is built for, and each generated request."""
    boot, flavor = request.param
    flags = ("--url", make_database("sqlite", SQL).url, "--boot", boot, "--flavor", flavor)
    run("new", tmp_path / "app", "--package", "com.acme", *flags)
    shop = Shop(tmp_path / "app")
    tables = shop.json("generate", "--all")["tables"]
    requests = [each.replace("{id}", "1").split() for t in tables for each in t["endpoints"]]
    return shop, 8 if boot < "3" else 17, requests


def test_it_serves_only_those_with_the_right(made):
    shop, release, requests = made
    issuer, other = Issuer(), Issuer()
    tokens = issuer.trusted_by(shop)
    class_path = maven.build(shop.root, release=release)

    def status(verb, path, headers):
        body = None if verb in ("GET", "DELETE") else {}
        return http.call(verb, path, body, headers=headers).status

    with started(shop.root, class_path, settings=[*LOCAL_USER, tokens]) as http:
        assert len(requests) == 13
        for verb, path in requests:
            right = f"{path.split('/')[2]}:{'read' if verb == 'GET' else 'write'}"
            rest = {"orders:read", "orders:write", "categories:read", "categories:write"} - {right}
            for stranger in ({}, basic("user", "wrong"), other.bearer(right)):
                assert status(verb, path, stranger) == 401, (verb, path)
            assert status(verb, path, issuer.bearer(" ".join(rest))) == 403, (verb, path)
            assert status(verb, path, issuer.bearer(right)) in (200, 201, 204, 404), (verb, path)
        answer = http.call("POST", "/api/orders", {"note": "a"}, headers=basic("user", PASSWORD))
        assert "Set-Cookie" not in answer.expect(201).headers
        assert status("GET", "/api/orders", basic("user", PASSWORD)) == 200
    assert PASSWORD not in shop.read("application.log")

    with started(shop.root, class_path) as http:
        for nobody in ({}, basic("user", ""), issuer.bearer("orders:read")):
            assert status("GET", "/api/orders", nobody) == 401
    assert "security password" not in shop.read("application.log")

    shop.write("src/main/java/com/acme/Users.java", OWN_USERS)
    with started(shop.root, maven.build(shop.root, release=release), settings=LOCAL_USER) as http:
        assert status("GET", "/api/orders", basic("user", PASSWORD)) == 401
        assert status("GET", "/api/orders", basic("ada", "own")) == 200
        assert status("POST", "/api/orders", basic("ada", "own")) == 403


PASSWORDS = """
CREATE TABLE team (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE team_member (id INTEGER PRIMARY KEY, name TEXT, pass_word CHAR(68),
  team_id INT NOT NULL REFERENCES team (id) ON DELETE CASCADE);
CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT, password VARCHAR(100) NOT NULL);
"""
STORED_USERS = """package com.acme;

import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;

@org.springframework.context.annotation.Configuration
public class StoredUsers {
    @Bean
    UserDetailsService users(JdbcTemplate jdbc) {
        String sql = "SELECT password FROM users WHERE name = ?"
                + " UNION SELECT pass_word FROM team_member WHERE name = ?";
        return name -> User.withUsername(name).roles("ADMIN").password(name.equals("root")
                ? "{noop}root" : jdbc.queryForObject(sql, String.class, name, name)).build();
    }
}
"""


@pytest.mark.java
@pytest.mark.parametrize("flavor", FLAVORS)
def test_a_password_is_hashed_once(flavor, make_database, tmp_path):
    database = make_database("sqlite", PASSWORDS)
    run("new", tmp_path, "--package", "com.acme", "--url", database.url, "--flavor", flavor)
    shop = Shop(tmp_path)
    members = 'members = { kind = "children", target = "team_member", columns = ["team_id"] }'
    configure(shop.root, f"[table.team.relations]\n{members}")
    shop.run("generate", "--all")
    shop.write("src/main/java/com/acme/StoredUsers.java", STORED_USERS)

    def send(verb, path, body):
        return http.call(verb, path, body, headers=basic("root", "root"))

    def signs_in(name, password):
        return http.call("GET", "/api/teams", headers=basic(name, password)).status == 200

    with started(shop.root, maven.build(shop.root)) as http:
        send("POST", "/api/users", {"name": "ada", "password": "first one"}).expect(201)
        send("PUT", "/api/users/1", {"name": "ada"}).expect(200)
        send("PATCH", "/api/users/1", {"name": "ada"}).expect(200)
        assert signs_in("ada", "first one")
        send("PATCH", "/api/users/1", {"password": "second one"}).expect(200)
        send("PUT", "/api/users/1", {"name": "ada", "password": "x" * 73}).expect(400)
        send("PUT", "/api/users/1", {"name": "ada", "password": "é" * 37}).expect(400)
        assert signs_in("ada", "second one")
        assert not signs_in("ada", "first one")

        members = [{"name": "bob", "passWord": "third one"}]
        send("POST", "/api/teams", {"members": members}).expect(201)
        send("PUT", "/api/teams/1", {"members": [{"id": 1, "name": "bob"}]}).expect(200)
        assert signs_in("bob", "third one")
    stored = database.query("SELECT password FROM users UNION SELECT pass_word FROM team_member")
    assert [row[0][:8] for row in stored] == ["{bcrypt}"] * 2
