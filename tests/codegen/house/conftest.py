import pytest

from tests.shop import JAVA
from tests.styled import with_features


class Desks:
    """The demo with hand-written features. Tests change the one for desks, and follow it."""

    def __init__(self, shop):
        self.shop = shop

    def path(self, name):
        [found] = (self.shop.root / JAVA).rglob(f"{name}.java")
        return found.relative_to(self.shop.root).as_posix()

    def read(self, name):
        return self.shop.read(self.path(name))

    def change(self, name, old, new):
        self.shop.replace(self.path(name), old, new)

    def add(self, name, member):
        text = self.read(name).rstrip()
        self.shop.write(self.path(name), f"{text[:-1]}\n    {member}\n}}\n")

    def follow(self, *flags, table="contract", expect=0):
        return self.shop.json(
            "generate", "--tables", table, "--like", "DeskResource", *flags, expect=expect
        )

    def question(self, table="contract"):
        """The one that holds back all of the table's files."""
        report = self.follow(table=table, expect=1)
        assert not list((self.shop.root / JAVA).rglob(f"{table.capitalize()}*"))
        [asked] = [e for e in report["suggestions"] if e["id"].startswith("unlike")]
        return asked["text"]


@pytest.fixture
def desks(shop):
    return Desks(with_features(shop))
