"""Every generated route, called by those who must not reach a row, with seeded requests."""

import random
import re
from collections import Counter
from itertools import count

import pytest

from tests.java import maven, project
from tests.java.access import tenancies
from tests.java.access.cases import ACCESS, CLINIC
from tests.java.access.tokens import Issuer
from tests.java.application import started
from tests.java.cells import FLAVORS, JPA, MIXED, MYBATIS, PLUS
from tests.shop import Shop

_TELLTALES = re.compile("theirs|7654321|HUSH|bcrypt")
_TENANCIES = [
    *((tenancies.claim, flavor) for flavor in FLAVORS),
    *((tenancies.plugin, flavor) for flavor in (MYBATIS, PLUS, MIXED)),
    (tenancies.tenant_id, JPA),
    (tenancies.hibernate_filter, JPA),
]
_SETUPS = [
    *((case, "postgresql", "3.5", *each) for case in (ACCESS, CLINIC) for each in _TENANCIES),
    *(
        (CLINIC, engine, boot, tenancies.expression, flavor)
        for engine, boot in (("mysql", "2.7"), ("sqlite", "4.1"), ("mariadb", "3.2"))
        for flavor in (MYBATIS, PLUS, JPA)
    ),
]
_IN_CI = (
    "access-postgresql-3.5-claim-jpa",
    "access-postgresql-3.5-plugin-mybatis-plus-mixed",
    "clinic-postgresql-3.5-tenant_id-jpa",
    "clinic-mysql-2.7-expression-mybatis",
    "clinic-sqlite-4.1-expression-mybatis-plus",
)


def _param(setup):
    case, engine, boot, tenancy, flavor = setup
    name = "-".join((case.file.partition(".")[0], engine, boot, tenancy.__name__, flavor))
    return pytest.param(
        *setup, id=name, marks=pytest.mark.java if name in _IN_CI else pytest.mark.matrix
    )


class Calls:
    def __init__(self, case, database, http, routes):
        self.case, self._database, self._http, self.routes = case, database, http, routes
        self._random, self._numbers = random.Random(7), count(100)
        self._theirs = self._rows_of_others()
        resources = {path.split("/")[2] for _, path in routes}
        self.rights = " ".join(
            f"{each}:{right}" for each in resources for right in ("read", "write")
        )

    def _rows_of_others(self):
        query, theirs = self._database.query, self.case.theirs
        return {
            t: Counter(query(f"SELECT * FROM {t} WHERE {where}")) for t, where in theirs.items()
        }

    def send(self, verb, path, body, headers):
        answer = self._http.call(verb, path, body, headers=headers)
        assert answer.status < 500, answer
        assert not _TELLTALES.search(answer.text), answer
        if verb != "GET" and answer.status < 300:
            assert self._rows_of_others() == self._theirs, answer
        return answer

    def call(self, verb, route, key, headers, forged=False):
        path = re.sub(r"\{\w+}", str(key), route)
        if verb in ("GET", "DELETE"):
            several = verb == "DELETE" and path == route
            return self.send(verb, path + f"?ids={key}" * several, None, headers)
        body = self.body(route.split("/")[2])
        body = self._forged(body) if forged else body
        return self.send(verb, path, [body] if path.endswith("/batch") else body, headers)

    def body(self, resource):
        own, number = self.case.bodies[resource], next(self._numbers)
        return {k: v.format(number) if isinstance(v, str) else v for k, v in own.items()}

    def _forged(self, body):
        """With one value that names a row, a tenant or an owner of another."""
        known = [name for name in body if name.endswith(("Id", "Ids")) or name == "items"]
        name = self._random.choice(known * 3 + ["id", "tenantId", "accountId", "writer"])
        if name == "items":
            return body | {name: [self._random.choice(({"id": 2}, {"bedId": 2}, {"visitId": 2}))]}
        return body | {name: self._random.choice(([2], [1, 2], [])) if name[-1] == "s" else 2}


@pytest.mark.parametrize(
    ("case", "engine", "boot", "tenancy", "flavor"), list(map(_param, _SETUPS))
)
def test_nobody_reaches_what_is_not_theirs(
    case, engine, boot, tenancy, flavor, make_database, tmp_path
):
    database, shop, issuer = make_database(engine, case.sql(engine)), Shop(tmp_path), Issuer()
    library = PLUS if tenancy is tenancies.plugin else flavor
    target = "--boot", boot, "--flavor", library
    project.cli("new", tmp_path, "--package", "com.acme", "--url", database.url, *target)
    project.configure(tmp_path, case.recipe)
    flags = tenancy(shop, "Long" if case is ACCESS else "String")
    tables = project.generate(tmp_path, *case.flags, *flags, "--flavor", flavor)["tables"]
    routes = [each.split() for table in tables for each in table["endpoints"]]
    class_path = maven.build(tmp_path, release=8 if boot < "3" else 17)

    with started(tmp_path, class_path, settings=[issuer.trusted_by(shop)]) as http:
        calls = Calls(case, database, http, routes)
        caller = issuer.bearer(calls.rights, "1", tenant_id=1)
        _outsiders_are_refused(calls, issuer, tenancy in (tenancies.plugin, tenancies.tenant_id))
        _rows_are_served(calls, _granter(calls, issuer))
        (_rights_and_secrets if case is ACCESS else _shared_rows)(calls, caller, issuer)
        _forgeries_change_nothing(calls, caller)
    assert not _TELLTALES.search(shop.read("application.log"))


def _is_shared(route):
    return route.split("/")[2] in ("accounts", "roles", "sign-in", "topics", "countries")


def _outsiders_are_refused(calls, issuer, by_library):
    """With the project's own library, it decides what a caller without a tenant gets."""
    without_right = issuer.bearer("other:write", "1", tenant_id=1)
    without_tenant = issuer.bearer(calls.rights, "nobody")
    for verb, route in calls.routes:
        calls.call(verb, route, 1, {}).expect(401)
        calls.call(verb, route, 1, without_right).expect(403)
        if not (_is_shared(route) or by_library):
            calls.call(verb, route, 1, without_tenant).expect(403)


def _rows_are_served(calls, caller):
    """The caller's own, by each route, while the same route gives 404 for another's."""
    for verb, route in calls.routes:
        has_key = "{" in route or verb == "DELETE"
        if has_key and not _is_shared(route):
            calls.call(verb, route, 2, caller).expect(404)
        if verb == "DELETE":
            own = "/".join(route.split("/")[:3])
            made = calls.call("POST", own, 1, caller).expect(201)
            route = route.replace("{tenantId}", "1")
            calls.call(verb, route, made.json["id"], caller).expect(204)
        else:
            answer = calls.call(verb, route, 1, caller).expect(200, 201)
            if verb == "GET" and not has_key and not route.endswith("/tree"):
                assert answer.json["totalElements"] == len(answer.json["content"]) > 0, answer


def _forgeries_change_nothing(calls, caller):
    for verb, route in calls.routes:
        for _ in range(12 if verb in ("POST", "PUT", "PATCH") else 0):
            calls.call(verb, route, 1, caller, forged=True)
        if verb == "GET" and route.count("/") == 2:
            for query in ("q=heir", "id=2", "tenantId=2", "sort=id,desc"):
                calls.send(verb, f"{route}?{query}", None, caller)


def _granter(calls, issuer):
    return issuer.bearer(f"{calls.rights} accounts:grant", "1", tenant_id=1)


def _rights_and_secrets(calls, caller, issuer):
    granter = _granter(calls, issuer)
    calls.send("GET", "/api/notes", None, issuer.bearer(calls.rights, "0x1")).expect(403)
    calls.send("POST", "/api/contracts", {"customerId": 2}, caller).expect(409)
    for change in ({"isAdmin": True}, {"roleIds": [1, 2]}, {"roleIds": []}):
        if change != {"roleIds": []}:
            calls.send("POST", "/api/accounts", calls.body("accounts") | change, caller).expect(403)
        refusal = calls.send("PATCH", "/api/accounts/1", change, caller).expect(403)
        assert list(refusal.json["errors"]) == list(change)
    account = calls.send("GET", "/api/accounts/1", None, caller).json
    assert (account["isAdmin"], [each["id"] for each in account["roles"]]) == (False, [1])
    calls.send("PUT", "/api/accounts/1", account | {"roleIds": [1]}, caller).expect(200)
    calls.send("POST", "/api/accounts", calls.body("accounts") | {"isAdmin": False}, caller).expect(
        201
    )
    granted = calls.send("PATCH", "/api/accounts/2", {"isAdmin": True, "roleIds": [2]}, granter)
    assert granted.expect(200).json["isAdmin"]
    reset = {"passWord": "HUSH-reset"}
    refusal = calls.send("PATCH", "/api/accounts/2", reset, caller).expect(403)
    assert list(refusal.json["errors"]) == ["passWord"]
    calls.send("PATCH", "/api/accounts/2", reset, granter).expect(200)
    calls.send("POST", "/api/accounts", calls.body("accounts") | {"age": 3}, caller).expect(400)


def _shared_rows(calls, caller, issuer):
    assert not [route for _, route in calls.routes if "names-of" in route]
    assert calls.send("GET", "/api/topics?wardId=2", None, caller).json["content"] == []
    assert calls.send("GET", "/api/topics?wardId=1", None, caller).json["content"] != []
    for cascading in ("/api/countries/2", "/api/topics/2"):
        calls.send("DELETE", cascading, None, caller).expect(409)
    calls.send("POST", "/api/topics", {"siteId": 2}, caller).expect(409)
    calls.send("POST", "/api/patients", {"ssn": "HUSH-2"}, caller).expect(409)
