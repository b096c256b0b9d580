"""`doctor` for a database other than the project's own."""

import pytest


@pytest.mark.parametrize(
    "source", [("--url", "postgresql://127.0.0.1:1/shop"), ("--engine", "postgresql", "--sql")]
)
def test_it_asks_for_that_engines_driver_and_never_connects(shop, source):
    shop.write("schema.sql", "CREATE TABLE memo (id INT PRIMARY KEY);")
    flags = (*source, shop.root / "schema.sql") if "--sql" in source else source
    shop.run("doctor")
    assert "PostgreSQL driver" in shop.run("doctor", *flags, expect=1).stdout
    shop.run("doctor", *flags, "--fix")
    assert "<artifactId>postgresql</artifactId>" in shop.read("pom.xml")
