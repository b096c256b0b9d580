"""What the schemas in tests/cases call right, as far as it shows without running Java."""

import re
import sqlite3
from contextlib import closing
from xml.etree import ElementTree

import pytest

from dbjavagenix_tui.java.syntax import parse_java
from tests.codegen.generating import FLAVORS, generate


@pytest.mark.parametrize("flavor", FLAVORS)
@pytest.mark.parametrize("engine", ["mysql", "postgresql", "sqlite"])
def test_every_file_parses_and_has_a_place_of_its_own(request, engine, flavor):
    made = generate(request.getfixturevalue(engine), flavor=flavor, openapi=True)
    for path, text in made.files.items():
        assert path.startswith(("src/main/java/com/acme/", "src/main/resources/com/acme/"))
        assert ".." not in path
        if path.endswith(".xml"):
            ElementTree.fromstring(text)
        else:
            assert not parse_java(text.encode()).root_node.has_error, text
        assert " \n" not in text
        assert "\n\n\n" not in text
    assert len({name.lower() for name in made.names}) == len(made.specs)
    assert len({(spec.table, spec.template) for spec in made.specs}) == len(made.specs)


def test_only_tinyint_1_is_a_boolean_unless_overridden(mysql):
    usual = {"id": "Integer", "lit": "Boolean", "mode": "Boolean", "hue": "Integer"}
    assert generate(mysql).types("lamp") == usual
    overridden = generate(mysql, '[table.lamp.columns.mode]\ntype = "Integer"')
    assert overridden.types("lamp") == usual | {"mode": "Integer"}


def test_unsigned_columns_get_room_and_bounds(mysql):
    made = generate(mysql)
    assert made.types("meter") == {"id": "Long", "a": "Integer", "b": "Integer", "c": "Long"}
    assert made.checks("meter") == {
        "a": "@Min(0) @Max(255)",
        "b": "@Min(0) @Max(65535)",
        "c": "@Min(0) @Max(4294967295L)",
    }
    assert made.types("digest") == {"id": "Long", "hash64": "BigInteger"}
    assert made.types("wine")["vintage"] == "Integer"


def test_a_foreign_key_to_an_unsigned_id_is_a_long_too(schema_of):
    sql = """
    CREATE TABLE a (id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY);
    CREATE TABLE b (id BIGINT UNSIGNED PRIMARY KEY, FOREIGN KEY (id) REFERENCES a (id));
    CREATE TABLE c (id BIGINT UNSIGNED PRIMARY KEY, b BIGINT UNSIGNED, up BIGINT UNSIGNED,
      FOREIGN KEY (b) REFERENCES b (id), FOREIGN KEY (up) REFERENCES c (id));
    """
    made = generate(schema_of(sql, "mariadb"), tables=["c"])
    assert made.types("c") == {"id": "BigInteger", "b": "Long", "up": "BigInteger"}


def test_an_enum_has_a_constant_for_each_label(mysql):
    made = generate(mysql)
    assert made.types("shirt") == {"id": "Integer", "fit": "ShirtFit", "extras": "String"}
    constants = (
        'SLIM("slim"),\n    X_LARGE("x-large"),\n    IT_S_BIG("it\'s, big"),\n    EMPTY("");'
    )
    assert constants in made.text("ShirtFit.java")


def test_ids_as_strings_cover_keys_and_foreign_keys(mysql):
    response = generate(mysql, ids_as_strings=True).text("PostResponse.java")
    assert "@JsonFormat(shape = JsonFormat.Shape.STRING) Long id," in response
    assert "@JsonFormat(shape = JsonFormat.Shape.STRING) Long parentId)" in response
    assert "JsonFormat" not in generate(mysql).text("PostResponse.java")


def test_keywords_become_legal_names_and_stay_themselves_in_sql(mysql):
    made = generate(mysql)
    names = "id classValue nullValue doubleValue defaultValue hashCodeValue toStringValue"
    assert list(made.types("seat")) == names.split()
    assert " class = #{classValue}" in made.text("SeatDao.xml")
    assert "FROM `order`" in made.text("OrderDao.xml")


def test_lombok_is_not_left_to_name_the_getter_of_x_axis(mysql):
    entity = generate(mysql, lombok=True).text("Plot.java")
    assert "getxAxis()" in entity
    assert "seteMail(" in entity
    assert "getId()" not in entity


def test_defaults_are_left_to_the_database_and_on_update_is_read_only(mysql):
    made = generate(mysql)
    assert made.checks("card") == {"memo": "@Size(max = 40)", "level": ""}
    assert '<if test="level != null">level,</if>' in made.text("CardDao.xml")


def test_user_and_users_get_their_own_classes_and_routes(mysql):
    made = generate(mysql)
    assert [(made.entity(t).name, made.entity(t).route) for t in ("user", "users")] == [
        ("User", "/api/users"),
        ("Users", "/api/users-2"),
    ]
    assert list(made.types("user")) == ["id", "login", "passwordHash"]


def test_a_secret_is_accepted_and_never_shown(mysql):
    made = generate(mysql)
    assert (
        made.checks("user")["passwordHash"] == "@NotBlank(groups = OnCreate.class) @Size(max = 60)"
    )
    for name in ("UserResponse.java", "UserFilter.java", "UserServiceImpl.java"):
        assert "passwordHash" not in made.text(name)
    to_string = made.text("UserRequest.java").partition("toString")[2]
    assert "login" in to_string
    assert "passwordHash" not in to_string


def test_filters_leave_page_size_and_sort_to_paging(mysql):
    filters = generate(mysql).filters("page")
    assert {"pageEquals", "sizeEquals", "sortEquals"} < set(filters)
    assert not {"page", "size", "sort"} & set(filters)


def test_a_column_without_a_java_type_is_left_out_with_a_warning(mysql):
    made = generate(mysql)
    assert list(made.types("place")) == ["id", "name", "details"]
    assert made.warnings == "place: Column spot is left out: point has no Java type."


def test_digits_are_checked_only_where_a_precision_is_declared(postgresql):
    made = generate(postgresql)
    assert set(made.types("ledger").values()) == {"Integer", "BigDecimal"}
    checks = made.checks("ledger")
    assert checks["big"] == "@Digits(integer = 30, fraction = 0)"
    assert checks["rate"] == "@Digits(integer = 3, fraction = 4)"
    assert checks["free"] == ""


def test_json_has_no_equality_filter_and_jsonb_has(postgresql):
    assert generate(postgresql).filters("profile") == ["id", "prefs", "rawIsNull"]


def test_postgresql_types(postgresql):
    made = generate(postgresql)
    assert made.types("ticket") == {"id": "UUID", "ownerRef": "UUID"}
    assert made.checks("ticket")["id"] == ""
    assert made.types("note") == {"id": "Integer", "labels": "String[]", "marks": "Integer[]"}
    assert list(made.types("ping").values())[1:] == [
        "OffsetDateTime",
        "LocalDateTime",
        "OffsetTime",
    ]


def test_tables_share_the_class_of_a_named_enum(postgresql):
    made = generate(postgresql)
    assert made.types("task")["phase"] == made.types("epic")["phase"] == "Phase"
    assert made.spec("Phase.java").table == ""
    assert 'VALUE_2ND_PASS("2nd pass")' in made.text("Phase.java")


def test_similar_columns_get_distinct_properties(postgresql):
    made = generate(postgresql)
    assert list(made.types("account")) == ["id", "isActive", "active", "isbn"]
    assert list(made.types("20-survey")) == ["id", "column2fa", "unitPrice", "unitPrice2"]
    assert made.entity("20-survey").name == "Table20Survey"
    assert made.mappings.renamed["20-survey"].columns["unit_price"].name == "unitPrice2"


def test_a_composite_key_is_in_key_order(postgresql):
    made = generate(postgresql)
    assert '@DeleteMapping("/{invoiceNo}/{lineNo}")' in made.text("LineController.java")
    where = "WHERE invoice_no = #{id.invoiceNo}\n          AND line_no = #{id.lineNo}"
    assert f"DELETE FROM line\n        {where}" in made.text("LineDao.xml")


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("Line", "Get Get Post Put Patch Delete"),
        ("TaskEpic", "Get Get Post Delete"),
        ("Counter", "Get Get Post Delete"),
        ("Log", "Get Post"),
        ("Daily", "Get"),
    ],
)
def test_a_table_answers_only_what_it_can(postgresql, name, answers):
    lines = generate(postgresql).text(f"{name}Controller.java").splitlines()
    found = [line[5:].partition("Mapping")[0] for line in lines if line.startswith("    @")]
    assert " ".join(word for word in found if word.isalpha()) == answers


def test_jpa_skips_what_has_no_key_until_one_is_named(postgresql):
    skipped = {
        each.name: each.reason for each in generate(postgresql, flavor="jpa").context.skipped
    }
    assert set(skipped) == {"log", "daily"}
    assert "table.daily.key" in skipped["daily"]
    made = generate(postgresql, '[table.daily]\nkey = ["DAY"]', flavor="jpa")
    assert [each.name for each in made.entity("daily").key] == ["day"]
    assert not made.entity("daily").can_delete


def test_what_the_database_makes_is_not_in_the_request(postgresql):
    made = generate(postgresql)
    assert list(made.checks("tile")) == ["w", "h"]
    assert made.checks("counter") == {}
    assert "INSERT INTO counter DEFAULT VALUES" in made.text("CounterDao.xml")


def test_a_partitioned_table_gets_one_class(postgresql):
    names = [entity.name for entity in generate(postgresql).context.entities]
    assert [name for name in names if name.startswith("Hit")] == ["Hit"]


def test_tables_of_one_name_in_two_schemas_stay_apart(postgresql):
    made = generate(postgresql)
    shop, hr = made.entity("shop.member"), made.entity("hr.member")
    assert (shop.qualified_name, shop.route) == (
        "com.acme.shop.entity.ShopMember",
        "/api/shop/members",
    )
    assert (hr.qualified_name, hr.route) == ("com.acme.hr.entity.HrMember", "/api/hr/members")
    assert "FROM hr.member" in made.text("HrMemberDao.xml")
    assert "hr.member" not in made.mappings.renamed


def test_comments_stay_readable_text(postgresql):
    entity = generate(postgresql).text("Job.java")
    assert " * runs ${daily} or #{never} ]]&gt; {{ 7 * 7 }}\n" in entity
    assert r"/** like *&#47;5, kept in C:&#92;users\x, a &lt; b &amp; c -- ok */" in entity


def test_sqlite_types_are_the_declared_ones(sqlite):
    assert generate(sqlite).types("visit") == {
        "id": "Long",
        "ref": "UUID",
        "day": "LocalDate",
        "seen": "LocalDateTime",
        "paid": "Boolean",
        "fee": "BigDecimal",
        "untyped": "String",
    }


def test_a_class_never_hides_a_type_in_use(sqlite):
    made = generate(sqlite)
    names = [made.entity(table).name for table in ("list", "object", "string", "service")]
    assert names == ["ListEntity", "ObjectEntity", "StringEntity", "ServiceEntity"]
    assert "ListController.java" in made.names


def test_odd_names_are_quoted_in_sql_and_plain_in_paths(sqlite):
    made = generate(sqlite)
    assert made.spec("Escape.java").path == "src/main/java/com/acme/entity/Escape.java"
    assert '`say "hi"` = #{sayHi}' in made.text("OddBNameDao.xml")
    assert 'FROM "odd[/b]name"' in made.text("OddBNameDao.xml")


def test_a_natural_key_is_required_and_inserted(sqlite):
    made = generate(sqlite)
    assert made.checks("country")["code"] == "@NotBlank(groups = OnCreate.class)"
    assert [each.name for each in made.entity("country").inserted] == ["code", "name"]


@pytest.mark.parametrize("stored", ["1997-08-01", "1997-08-01T00:00", "1997-08-01 00:00:00.000"])
def test_a_sqlite_filter_finds_a_moment_however_it_was_written(sqlite, stored):
    mapper = ElementTree.fromstring(generate(sqlite).text("VisitDao.xml"))
    condition = "AND " + mapper.find(".//foreach[@collection='filter.seen()']").text
    query = f"SELECT count(*) FROM (SELECT ? AS seen) WHERE 1 {re.sub('#{.*}', '?', condition)}"
    with closing(sqlite3.connect(":memory:")) as database:
        assert database.execute(query, (stored, "1997-08-01 00:00:00")).fetchone() == (1,)
        assert database.execute(query, (stored, "1997-08-01 00:00:01")).fetchone() == (0,)
