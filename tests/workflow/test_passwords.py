"""Which passwords are hashed, and which are asked about."""

import re

import pytest

from tests.shop import JAVA

ENCODER = """package com.example.shop;

import org.springframework.context.annotation.Bean;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;

@org.springframework.context.annotation.Configuration
class Hashing {
    @Bean
    BCryptPasswordEncoder encoder() {
        return new BCryptPasswordEncoder();
    }
}
"""
STAFF = "CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT, pwd VARCHAR(60))"
SERVICE = f"{JAVA}/service/impl/StaffServiceImpl.java"
HASHING = "return passwordEncoder.encode(password);"
OWN_WAY = """package com.example.shop;

import com.example.shop.security.Digests;

class Registration {
    void register(Member member, String typed) {
        member.setPassword(Digests.sha256(typed));
        member.setPassword(null);
    }
}
"""


@pytest.fixture
def shop(shop):
    """As a project that hashes nothing yet."""
    shop.write("dbjavagenix.toml", "format = 2")
    crypto = r"<dependency>\s*<groupId>org.springframework.security<.*?</dependency>"
    shop.write("pom.xml", re.sub(crypto, "", shop.read("pom.xml"), flags=re.DOTALL))
    return shop


def questions(shop, table, expect):
    found = shop.json("generate", "--tables", table, expect=expect)["suggestions"]
    return [each["id"] for each in found if each["required"]]


def test_a_new_table_hashes_until_that_is_declined(shop):
    shop.write(f"{JAVA}/Hashing.java", ENCODER)
    shop.sql(STAFF)
    assert "stored as they are sent" not in shop.run("generate", "--tables", "staff").output
    assert HASHING in shop.read(SERVICE)
    shop.run("generate", "--decline", "hash:pwd")
    assert "ncoder" not in shop.read(SERVICE)


def test_a_table_with_code_is_asked_about(shop):
    shop.sql(STAFF)
    shop.run("generate", "--tables", "staff", "--decline", "hash")
    shop.write("dbjavagenix.toml", re.sub("declined = .*", "", shop.read("dbjavagenix.toml")))
    shop.write(f"{JAVA}/Hashing.java", ENCODER)
    assert questions(shop, "staff", 1) == ["hash:pwd:staff"]
    assert HASHING not in shop.read(SERVICE)
    shop.run("generate", "--accept", "hash")
    assert HASHING in shop.read(SERVICE)


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("mail_account", "smtp_host TEXT, password TEXT"),
        ("wifi", "password TEXT"),
        ("social_account", "password TEXT"),
        ("api_client", "password TEXT"),
        ("ftp_users", "password TEXT"),
        ("members", "password VARCHAR(40)"),
    ],
)
def test_a_doubt_is_a_question(shop, table, columns):
    shop.write(f"{JAVA}/Hashing.java", ENCODER)
    shop.sql(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {columns})")
    assert questions(shop, table, 1) == ["hash:password"]


def test_a_bean_in_a_comment_is_none(shop):
    shop.write(f"{JAVA}/Hashing.java", ENCODER.replace("@Bean", "// @Bean"))
    shop.sql(STAFF)
    assert questions(shop, "staff", 1) == ["hash:pwd"]


def test_without_an_encoder_accepting_adds_bcrypt(shop):
    shop.sql(STAFF)
    assert questions(shop, "staff", 1) == ["hash:pwd"]
    shop.run("generate", "--accept", "hash", "--fix-build")
    assert "return new BCryptPasswordEncoder().encode(password);" in shop.read(SERVICE)
    assert "spring-security-crypto" in shop.read("pom.xml")


def test_accepting_hashes_as_the_projects_own_code_does(shop):
    shop.sql(STAFF)
    shop.write(f"{JAVA}/Registration.java", OWN_WAY)
    assert questions(shop, "staff", 1) == ["hash:pwd"]
    shop.run("generate", "--accept", "hash")
    assert "import com.example.shop.security.Digests;" in shop.read(SERVICE)
    assert "return Digests.sha256(password);" in shop.read(SERVICE)


def test_only_text_can_be_hashed(shop):
    shop.sql(STAFF)
    shop.write("dbjavagenix.toml", "format = 2\n[table.staff.columns]\nid = { hashed = true }")
    assert "only for a text column" in shop.run("generate", "--tables", "staff", expect=2).output
