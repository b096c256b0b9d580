"""Which projects the code is generated into, and which of them make the covering subset."""

from dataclasses import dataclass

import pytest

from tests.databases import dialect
from tests.java.cells import JPA, MIXED, MYBATIS, PLUS


@dataclass(frozen=True)
class Host:
    """One application."""

    kind: str
    """The function in setups.py or upgrades.py that makes it."""
    flavor: str
    engine: str
    boot: str = "3.5"
    subset: bool = False
    """Whether every CI run builds it."""

    @property
    def id(self):
        flavor = {PLUS: "plus", MIXED: "mixed"}.get(self.flavor, self.flavor)
        return f"{self.kind}-{self.engine}-{self.boot}-{flavor}"


HOSTS = (
    Host("plugins", PLUS, "mariadb", subset=True),
    Host("plugins", MYBATIS, "mysql", subset=True),
    Host("plugins", MIXED, "postgresql", "2.7"),
    Host("plugins", PLUS, "mysql", "4.0"),
    Host("hibernate", JPA, "postgresql", subset=True),
    Host("related", PLUS, "mariadb", subset=True),
    Host("related", MYBATIS, "postgresql"),
    Host("related", MIXED, "mysql"),
    Host("related", JPA, "postgresql", subset=True),
    Host("plain", MYBATIS, "postgresql", subset=True),
    Host("plain", JPA, "postgresql", subset=True),
    Host("plain", MIXED, "mariadb", subset=True),
    Host("plain", PLUS, "postgresql", "4.2"),
    Host("plain", MYBATIS, "mariadb", "2.7"),
    Host("plain", JPA, "mariadb", "4.2"),
    Host("plain", JPA, "postgresql", "2.7"),
    Host("audited", PLUS, "postgresql", subset=True),
    Host("audited", JPA, "mariadb", subset=True),
    Host("unaudited", MYBATIS, "mariadb", subset=True),
    Host("unaudited", MIXED, "mysql", "4.1"),
    Host("unaudited", JPA, "postgresql", "4.0"),
    Host("datasources", PLUS, "mariadb", subset=True),
    Host("datasources", MYBATIS, "postgresql"),
    Host("datasources", JPA, "postgresql"),
    Host("stored", MYBATIS, "sqlite", subset=True),
    Host("released", MIXED, "sqlite"),
    Host("released", JPA, "sqlite"),
)


def on_hosts(*kinds, on=None, flavors=None, where=lambda host: True):
    """Runs a test on each host that fits; `on` is a dialect. It takes the `app` fixture."""
    hosts = [
        host
        for host in HOSTS
        if host.kind in kinds
        and on in (None, dialect(host.engine))
        and (flavors is None or host.flavor in flavors)
        and where(host)
    ]
    assert hosts, "no host fits"
    return pytest.mark.parametrize("host", [_parameter(host) for host in hosts])


def _parameter(host):
    suite = pytest.mark.java if host.subset else pytest.mark.matrix
    return pytest.param(host, id=host.id, marks=[suite, pytest.mark.xdist_group(host.id)])
