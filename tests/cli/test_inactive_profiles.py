"""A file that Spring would not open stops no run."""

import pytest

PROD = "src/main/resources/application-prod.yml"


@pytest.mark.parametrize("content", ["# Größe\na: 1\n".encode("latin-1"), b"a: [\n"])
def test_an_unreadable_file_matters_only_once_its_profile_is_used(shop, content):
    shop.run("generate", "--tables", "product")
    (shop.root / PROD).write_bytes(content)

    assert shop.statuses("check") == {}
    [prod] = [each for each in shop.json("doctor")["datasources"] if each["profile"] == "prod"]
    assert PROD in prod["problem"]
    assert PROD in shop.run("check", "--profile", "prod", expect=2).stderr

    shop.write("src/main/resources/application.properties", "spring.profiles.active=prod")
    assert PROD in shop.run("check", expect=2).stderr
