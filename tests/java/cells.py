"""The matrix: which applications are built, and which of them make the covering subset."""

from dataclasses import dataclass

import pytest

from tests.databases import dialect

FLAVORS = MYBATIS, PLUS, MIXED, JPA = ("mybatis", "mybatis-plus", "mybatis-plus-mixed", "jpa")

EITHER, SUGGESTED = (False, True), (True,)
_ALL_ON = ("lombok", "mapstruct", "openapi")


@dataclass(frozen=True)
class Row:
    """What is run on each flavor."""

    source: str
    engine: str
    boot: str
    jdk: int = 17
    switches: tuple[str, ...] = ()
    """Options that are turned on, beside those in the source's recipe."""
    subset: tuple[str, ...] = ()
    """The flavors that every CI run builds."""
    mariadb_driver: bool = False
    """In place of MySQL's, which `new` sets up for both servers."""
    plus: str = ""
    """A version of MyBatis-Plus, in place of the one that `new` sets up."""
    suggested: bool = False
    """The suggestions are accepted, and with them relations."""


ROWS = (
    Row("cases", "mysql", "2.7", subset=(PLUS,)),
    Row("cases", "mysql", "4.2", 25, ("mapstruct", "openapi"), subset=(JPA,)),
    Row("cases", "mariadb", "3.5", subset=(MYBATIS,)),
    Row("cases", "mariadb", "4.0", subset=(MIXED,), mariadb_driver=True),
    Row("cases", "postgresql", "2.7", switches=("lombok", "openapi"), subset=(MIXED,)),
    Row("cases", "postgresql", "3.5", subset=(PLUS, JPA)),
    Row("cases", "postgresql", "4.2", 25, _ALL_ON, subset=(MYBATIS,)),
    Row("cases", "sqlite", "2.7", switches=("mapstruct",), subset=(MYBATIS,)),
    Row("cases", "sqlite", "3.2", subset=(PLUS, MIXED)),
    Row("cases", "sqlite", "3.5", 25, ("lombok",), subset=(JPA,)),
    Row("conventions", "mariadb", "3.5", switches=_ALL_ON, subset=FLAVORS),
    Row("conventions", "postgresql", "4.2", 25),
    Row("conventions", "sqlite", "3.5", switches=("lombok",)),
    Row("variants", "postgresql", "2.7", subset=(JPA,)),
    Row("variants", "sqlite", "4.1", subset=(PLUS,)),
    Row("sakila", "mysql", "3.5", subset=(MYBATIS,)),
    Row("sakila", "sqlite", "4.2", 25),
    Row("pagila", "postgresql", "3.5", subset=(MYBATIS,)),
    Row("chinook", "mariadb", "4.1"),
    Row("chinook", "postgresql", "3.2"),
    Row("chinook", "sqlite", "3.5", subset=(MYBATIS,)),
    Row("ruoyi", "mysql", "2.7", switches=("lombok",)),
    Row("petclinic", "postgresql", "4.0", 25),
    Row("chinook", "mariadb", "2.3", switches=("openapi",), subset=(JPA,), plus="3.4.0"),
    Row("petclinic", "postgresql", "2.4", switches=("lombok", "openapi"), plus="3.4.3.4"),
    Row("chinook", "mysql", "2.5", switches=("openapi",)),
    Row("chinook", "sqlite", "2.6", switches=("openapi",)),
    Row("shop", "postgresql", "3.5", switches=("openapi",), subset=FLAVORS, suggested=True),
    Row("relations", "mariadb", "2.7", 17, ("lombok", "openapi"), (PLUS, JPA), suggested=True),
    Row("relations", "mysql", "3.2", subset=(MYBATIS,), suggested=True),
    Row("relations", "postgresql", "4.2", 25, _ALL_ON, (MIXED, JPA), suggested=True),
    Row("relations", "sqlite", "3.5", subset=(MYBATIS, JPA), suggested=True),
    Row("clashes", "postgresql", "3.5", switches=("openapi",), suggested=True),
    Row("cases", "mariadb", "4.1", suggested=True),
    Row("cases", "postgresql", "3.5", switches=("mapstruct",), suggested=True),
    Row("cases", "sqlite", "2.7", suggested=True),
    Row("sakila", "mysql", "3.5", subset=(PLUS,), suggested=True),
    Row("sakila", "sqlite", "4.2", 25, suggested=True),
    Row("pagila", "postgresql", "3.5", suggested=True),
    Row("chinook", "mariadb", "2.3", switches=("openapi",), plus="3.4.0", suggested=True),
    Row("chinook", "postgresql", "3.2", suggested=True),
    Row("chinook", "sqlite", "3.5", suggested=True),
    Row("ruoyi", "mysql", "2.7", switches=("lombok",), suggested=True),
    Row("petclinic", "postgresql", "4.0", 25, suggested=True),
)


@dataclass(frozen=True)
class Cell:
    """One application."""

    row: Row
    flavor: str

    @property
    def id(self):
        row = self.row
        flavor = {PLUS: "plus", MIXED: "mixed"}.get(self.flavor, self.flavor)
        return f"{row.source}-{row.engine}-{row.boot}-{flavor}{'-suggested' * row.suggested}"


def on_cells(
    source=None, on=None, flavor=None, where=lambda cell: True, suggested=(False,), in_ci=True
):
    """Runs a test on each cell that fits; `on` is a dialect. It takes the `app` fixture."""
    cells = [
        Cell(row, each)
        for row in ROWS
        for each in FLAVORS
        if source in (None, row.source)
        and on in (None, dialect(row.engine))
        and flavor in (None, each)
        and row.suggested in suggested
    ]
    return pytest.mark.parametrize(
        "cell", [_parameter(cell, in_ci) for cell in cells if where(cell)]
    )


def _parameter(cell, in_ci):
    suite = pytest.mark.java if in_ci and cell.flavor in cell.row.subset else pytest.mark.matrix
    return pytest.param(cell, id=cell.id, marks=[suite, pytest.mark.xdist_group(cell.id)])
