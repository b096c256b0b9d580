"""What a new table gets of a hand-written feature."""

import re

import pytest

from tests.shop import JAVA

TEMPLATES = ".dbjavagenix/templates/DeskResource"
XML = """<?xml version="1.0" encoding="UTF-8"?>
<mapper namespace="com.example.shop.admin.mapper.DeskMapper">
  <resultMap id="desk" type="com.example.shop.admin.domain.Desk">
    <id column="id" property="id"/>
    <result column="caption" property="caption"/>
    <result column="weight" property="weight"/>
  </resultMap>
  <select id="all" resultMap="desk">
    select * from desk
    <where>
      <if test="caption != null and caption != ''">and caption like #{caption}</if>
    </where>
  </select>
  <select id="heavy" resultMap="desk">select * from desk where weight &gt; #{least}</select>
</mapper>
"""


def with_xml(desks, text=XML):
    desks.change(
        "DeskMapper", '@Select("SELECT id, caption, weight FROM desk ORDER BY weight")', ""
    )
    desks.add("DeskMapper", "List<Desk> heavy(int least);")
    desks.shop.write("src/main/resources/mapper/DeskMapper.xml", text)


def test_it_gets_the_same_classes_with_its_own_names_and_columns(desks):
    report = desks.follow()
    written = [each["path"] for each in report["files"] if each["path"].endswith(".java")]
    assert sorted(each.rpartition("/admin/")[2] for each in written) == [
        "domain/Contract.java",
        "mapper/ContractMapper.java",
        "web/ContractResource.java",
    ]
    theirs = desks.read("DeskResource").replace("Desk", "Contract").replace("desk", "contract")
    assert desks.read("ContractResource") == theirs
    assert re.findall(r'"(.*)"', desks.read("ContractMapper")) == [
        "SELECT id, title, pages FROM contract ORDER BY id",
        "SELECT id, title, pages FROM contract WHERE id = #{id}",
        "INSERT INTO contract (title, pages) VALUES (#{title}, #{pages})",
        "UPDATE contract SET title = #{title}, pages = #{pages} WHERE id = #{id}",
        "DELETE FROM contract WHERE id = #{id}",
    ]
    assert not re.search("(?i)desk|caption|weight", "".join(map(desks.shop.read, written)))


def test_the_templates_give_the_feature_back_for_a_table_like_its_own(desks):
    desks.shop.sql("CREATE TABLE bench (id INTEGER PRIMARY KEY, caption TEXT, weight INT)")
    desks.follow(table="bench")
    for name in ("Desk", "DeskResource"):
        theirs = desks.read(name).replace("Desk", "Bench").replace("desk", "bench")
        assert desks.read(name.replace("Desk", "Bench")).split() == theirs.split()


def test_a_column_of_two_words_gets_a_label_where_nothing_else_maps_it(desks):
    desks.shop.sql("ALTER TABLE contract ADD page_count INT")
    desks.follow()
    assert "page_count AS pageCount FROM" in desks.read("ContractMapper")


def test_an_xml_mapper_gets_loops_and_loses_what_no_handler_uses(desks):
    with_xml(desks)
    desks.follow()
    mapper = desks.shop.read("src/main/resources/mapper/ContractMapper.xml")
    assert re.findall(r'<result column="(\w+)" property="\1"/>', mapper) == ["title", "pages"]
    assert "<if test=\"title != null and title != ''\">and title like #{title}</if>" in mapper
    assert "heavy" not in mapper + desks.read("ContractMapper")


def test_business_logic_goes_with_the_fields_and_imports_that_only_it_needs(desks):
    imported = "import com.example.shop.admin.mapper.FloorMapper;\nimport java.util.List;"
    desks.change("DeskResource", "import java.util.List;", imported)
    desks.add("DeskResource", "@jakarta.annotation.Resource private FloorMapper floors;")
    business = """int load = row.getWeight() * 2;
        if (load > 100 || floors.one(1L) == null) {
            throw new IllegalStateException("Too heavy");
        }
        rows.insert(row);"""
    desks.change("DeskResource", "rows.insert(row);", business)
    desks.follow()
    controller = desks.read("ContractResource")
    assert not re.search("(?i)floor|load|heavy", controller)
    assert "Contract row) {\n        rows.insert(row);" in controller


def test_a_constant_in_a_shared_class_gets_a_counterpart_with_a_number_of_its_own(desks):
    codes = """package com.example.shop.common;

public enum Codes {
    DESK_MISSING(2001, "No such desk"),
    FULL(2002, "Full");

    Codes(int number, String text) {}
}
"""
    desks.shop.write(f"{JAVA}/common/Codes.java", codes)
    desks.change(
        "DeskResource", "import java", "import com.example.shop.common.Codes;\nimport java"
    )
    check = 'if (id < 0) throw new IllegalStateException("" + Codes.DESK_MISSING);\n        '
    desks.change("DeskResource", "rows.delete(id);", check + "rows.delete(id);")
    desks.follow(table="contract,refund")
    assert "Codes.REFUND_MISSING" in desks.read("RefundResource")
    assert re.findall(r"\w+\(\d.*", desks.read("Codes"))[1:] == [
        'FULL(2002, "Full"),',
        'CONTRACT_MISSING(2003, "No such contract"),',
        'REFUND_MISSING(2004, "No such refund");',
    ]
    assert desks.shop.statuses("check") == {}
    desks.shop.run("undo")
    assert desks.read("Codes") == codes
    assert not (desks.shop.root / TEMPLATES / "style.toml").exists()


def test_code_for_a_shared_column_is_kept_for_the_tables_that_have_it(desks):
    desks.add("Desk", "private String createdBy;")
    desks.add("Desk", "public void setCreatedBy(String createdBy) { this.createdBy = createdBy; }")
    desks.change(
        "DeskResource", "rows.insert(row);", 'row.setCreatedBy("me");\n        rows.insert(row);'
    )
    desks.change(
        "DeskMapper",
        "weight) VALUES (#{caption}, #{weight}",
        "weight, created_by) VALUES (#{caption}, #{weight}, #{createdBy}",
    )
    desks.shop.sql("ALTER TABLE refund ADD created_by TEXT")
    desks.follow(table="contract,refund")
    assert "(title, created_by) VALUES (#{title}, #{createdBy})" in desks.read("RefundMapper")
    assert 'row.setCreatedBy("me");' in desks.read("RefundResource")
    contract = "".join(desks.read(f"Contract{each}") for each in ("", "Mapper", "Resource"))
    assert not re.search("(?i)created_?by", contract)


def test_a_new_column_a_rename_and_a_template_s_edit_merge_with_a_hand_edit(desks):
    shop = desks.shop
    desks.follow()
    desks.add("Contract", "public int length() { return getTitle().length(); }")
    desks.change("ContractMapper", "List<Contract> all();", "List<Contract> all(); // Slow.")
    shop.sql("ALTER TABLE contract ADD fee DECIMAL(9, 2)")
    shop.run("generate")
    assert "import java.math.BigDecimal;" in desks.read("Contract")
    shop.sql("ALTER TABLE contract RENAME COLUMN title TO heading")
    shop.run("generate", "--rename", "contract.title=heading")
    shop.replace(f"{TEMPLATES}/Desk.java.j2", "public class", "/** Stored. */\npublic class")
    shop.run("generate")
    assert "/** Stored. */" in desks.read("Contract")
    assert "return getHeading().length();" in desks.read("Contract")
    assert 'fee FROM contract ORDER BY id")\n    List<Contract> all(); // Slow.' in desks.read(
        "ContractMapper"
    )
    assert shop.statuses("check") == {}


def test_a_file_with_a_byte_order_mark_and_crlf_gives_the_same_templates(desks):
    def templates():
        desks.follow()
        found = {p.name: p.read_text("utf-8") for p in (desks.shop.root / TEMPLATES).iterdir()}
        desks.shop.run("undo")
        return found

    with_xml(desks)
    clean = templates()
    for path in desks.shop.root.glob("src/**/Desk*.*"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert templates() == clean


@pytest.mark.parametrize(
    ("columns", "reason"),
    [
        ("a INT, b INT, PRIMARY KEY (a, b)", "no table with a key of one column"),
        ("code TEXT PRIMARY KEY, title TEXT", "its key is not named id"),
        ("id TEXT PRIMARY KEY, title TEXT", "its key is no Long"),
        ('id INTEGER PRIMARY KEY, "a""b" TEXT', "is not plain"),
    ],
)
def test_a_table_that_does_not_fit_waits_for_the_question_about_guards(desks, columns, reason):
    desks.shop.sql(f"CREATE TABLE odd ({columns})")
    [left_out] = desks.follow(table="odd", expect=1)["not_learned"]
    assert reason in left_out["text"]
    desks.shop.run("generate", expect=1)
    assert not list((desks.shop.root / JAVA).rglob("OddController.java"))


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (
            "DeskMapper",
            "void delete(Long id);",
            "void delete(Long id",
            "DeskMapper.java has a syntax error",
        ),
        ("DeskResource", "@RestController", "@Controller", "no handler that lists"),
    ],
)
def test_a_feature_that_cannot_be_followed_is_refused_with_those_that_can(
    desks, name, old, new, cause
):
    desks.change(name, old, new)
    before = desks.shop.snapshot()
    said = desks.shop.run("generate", "--tables", "contract", "--like", "DeskResource", expect=2)
    assert cause in said.stderr
    assert "Follow " in said.stderr
    assert desks.shop.snapshot() == before


def test_kotlin_and_broken_xml_are_refused(desks):
    def refusal(like):
        return desks.shop.run("generate", "--tables", "contract", "--like", like, expect=2).stderr

    desks.shop.write(
        f"{JAVA}/HallController.kt",
        "package com.example.shop\n@RestController\nclass HallController",
    )
    assert "written in Kotlin" in refusal("HallController")
    with_xml(desks, XML.replace("</where>", ""))
    assert "DeskMapper.xml has a syntax error in line 13" in refusal("DeskResource")


def test_a_package_that_the_mapper_scan_would_miss_stops_the_write(desks):
    for name in ("Desk", "DeskMapper", "DeskResource"):
        path = desks.shop.root / desks.path(name)
        text = path.read_text("utf-8").replace("shop.admin.", "shop.desk.")
        desks.shop.write(desks.path(name).replace("/admin/", "/desk/"), text)
        path.unlink()
    desks.shop.add_class("config", "Scan", '@MapperScan("com.example.shop.desk.mapper") class')
    said = desks.shop.run("generate", "--tables", "contract", "--like", "DeskResource", expect=1)
    assert "but not com.example.shop.contract.mapper." in said.stderr


def test_a_broken_or_missing_style_is_named(desks):
    desks.follow()
    desks.shop.replace(f"{TEMPLATES}/style.toml", "name.pascal", "name.wrong")
    assert "DeskResource/style.toml" in desks.shop.run("generate", expect=2).stderr
    (desks.shop.root / TEMPLATES / "style.toml").unlink()
    assert "--like DeskResource" in desks.shop.run("generate", expect=2).stderr
