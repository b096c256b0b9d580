"""Which passwords are hashed, and which are asked about."""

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
HASHING = "entity.setPwd(passwordEncoder.encode(request.pwd()));"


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
    shop.run("generate", "--tables", "staff")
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
    assert "staff.pwd" in shop.run("generate", "--tables", "staff").output


def test_only_text_can_be_hashed(shop):
    shop.sql(STAFF)
    shop.write("dbjavagenix.toml", "format = 2\n[table.staff.columns]\nid = { hashed = true }")
    assert "only for a text column" in shop.run("generate", "--tables", "staff", expect=2).output
