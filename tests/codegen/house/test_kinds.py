"""Kinds of code and of tables that a plain copy with new names would get wrong."""

import re

import pytest

from tests.shop import JAVA

ALL = "return Reply.ok(rows.all());"


def with_base_classes(desks, member=""):
    start = "package com.example.shop.common;\n\npublic class"
    desks.shop.write(f"{JAVA}/common/Row.java", f"{start} Row {{}}\n")
    contact = f"{start} Contact extends Row {{ String title; String phone; {member} }}\n"
    desks.shop.write(f"{JAVA}/common/Contact.java", contact)
    head = 'import com.example.shop.common.Contact;\n\n@TableName("desk")\npublic class Desk'
    desks.change("Desk", "public class Desk", f"{head} extends Contact")


def test_a_table_that_lacks_a_column_of_the_base_class_gets_the_next_one_up(desks):
    with_base_classes(desks)
    desks.change("DeskResource", "rows.insert(", 'row.setPhone("0");\n        rows.insert(')
    assert desks.follow()["like"] == "DeskResource-without-Contact"
    entity = desks.read("Contract")
    assert "import com.example.shop.common.Row;" in entity
    assert "class Contract extends Row {" in entity
    assert "private String title;" in entity
    assert not re.search("Contact|Phone", entity + desks.read("ContractResource"))


def test_a_base_class_that_does_something_is_never_swapped(desks):
    with_base_classes(desks, "@PostLoad void refuseStrangers() {}")
    [left_out] = desks.follow(expect=1)["not_learned"]
    assert "it lacks phone" in left_out["text"]


def test_a_library_s_base_class_gives_way_to_the_one_that_such_tables_have(desks):
    desks.shop.sql("CREATE TABLE desk (id INTEGER PRIMARY KEY, caption TEXT, tenant_id INT)")
    desks.shop.sql("CREATE TABLE floor (id INTEGER PRIMARY KEY, caption TEXT)")
    for name, parent in (("Desk", "TenantRow"), ("Floor", "PlainRow")):
        head = f'import org.kit.core.{parent};\n\n@TableName("{name.lower()}")\npublic class {name}'
        desks.change(name, f"public class {name}", f"{head} extends {parent}")
    desks.change("DeskResource", "rows.insert(", "TenantGuard.bind(row);\n        rows.insert(")
    assert "what it does with tenant_id" in desks.question()
    desks.shop.run("generate", "--decline", "unlike")
    assert "class Contract extends PlainRow {" in desks.read("Contract")
    assert "Tenant" not in desks.read("ContractResource")


def test_a_table_without_the_mark_of_deletion_gets_all_but_the_delete(desks):
    desks.add("Desk", "private Boolean deleted;")
    desks.change("DeskMapper", "desk ORDER", "desk WHERE deleted = 0 ORDER")
    desks.change("DeskMapper", '@Delete("DELETE FROM desk', '@Update("UPDATE desk SET deleted = 1')
    report = desks.follow()
    assert "left out: DELETE /admin/desk/delete." in report["not_learned"][0]["text"]
    assert len(report["tables"][0]["endpoints"]) == 4
    assert "delete" not in desks.read("ContractMapper").lower()


def test_a_derived_query_goes_if_any_column_in_its_name_is_the_feature_s_own(desks):
    desks.add("Desk", "private Long createdById;")
    desks.add("DeskMapper", "boolean existsByCreatedByIdAndWeight(Long by, Integer weight);")
    check = "if (rows.existsByCreatedByIdAndWeight(1L, row.getWeight())) throw new Error();"
    desks.change("DeskResource", "rows.insert(", f"{check}\n        rows.insert(")
    desks.shop.sql("ALTER TABLE contract ADD created_by_id INTEGER")
    desks.follow()
    assert "exists" not in desks.read("ContractResource") + desks.read("ContractMapper")


def test_a_list_that_is_sorted_and_optionally_filtered_by_own_columns_stays(desks):
    desks.add("DeskMapper", "List<Desk> findAllByOrderByWeightDesc();")
    desks.add("DeskMapper", "List<Desk> findByCaption(String caption);")
    choice = "caption == null ? rows.findAllByOrderByWeightDesc() : rows.findByCaption(caption)"
    desks.change("DeskResource", "rows.all()", choice)
    desks.change("DeskResource", "list()", "list(String caption)")
    desks.follow()
    listing = "list() {\n        return Reply.ok(rows.findAllByOrderByIdAsc());"
    assert listing in desks.read("ContractResource")
    assert "List<Contract> findAllByOrderByIdAsc();" in desks.read("ContractMapper")


def test_tables_that_are_named_in_place_of_aliases_are_followed(desks):
    joined = "SELECT desk.*, floor.caption FROM desk JOIN floor ON floor.id = desk.weight"
    old = "SELECT id, caption, weight FROM desk WHERE id"
    desks.change("DeskMapper", old, f"{joined} WHERE desk.id")
    desks.follow()
    mapper = desks.read("ContractMapper")
    assert '"SELECT contract.* FROM contract WHERE contract.id = #{id}"' in mapper


def test_a_prefix_of_several_words_is_no_part_of_the_name(desks):
    desks.change("DeskMapper", "INTO desk", "INTO t_hq_desk")
    desks.shop.write(
        desks.path("DeskMapper"), desks.read("DeskMapper").replace(" desk ", " t_hq_desk ")
    )
    desks.shop.sql("CREATE TABLE t_hq_lease (id INTEGER PRIMARY KEY, title TEXT)")
    desks.follow(table="t_hq_lease")
    assert "DELETE FROM t_hq_lease" in desks.read("LeaseMapper")


def test_a_name_that_starts_with_its_parent_s_is_replaced_without_that_too(desks):
    for name in ("Desk", "DeskMapper", "DeskResource"):
        path, text = desks.path(name), desks.read(name).replace("Desk", "FloorDesk")
        (desks.shop.root / path).unlink()
        text = text.replace(" desk ", " floor_desk ").replace(" row)", " desk)")
        desks.shop.write(path.replace("Desk", "FloorDesk"), text.replace("(row)", "(desk)"))
    desks.shop.sql("CREATE TABLE floor_lamp (id INTEGER PRIMARY KEY, title TEXT)")
    report = desks.shop.json("generate", "--tables", "floor_lamp", "--like", "FloorDesk")
    assert report["tables"][0]["route"] == "/admin/lamp"
    assert "create(@RequestBody FloorLamp lamp)" in desks.read("FloorLampResource")
    assert "desk" not in desks.read("FloorLampResource").lower()


def test_the_package_of_a_related_feature_becomes_the_table_s_own_everywhere(desks):
    moves = {"web": "web.floor", "domain": "store.floor", "mapper": "mapper.floor.desk"}
    for name in ("Desk", "DeskMapper", "DeskResource"):
        path, text = desks.path(name), desks.read(name)
        (desks.shop.root / path).unlink()
        for old, new in moves.items():
            text = text.replace(f"admin.{old}", f"admin.{new}")
            path = path.replace(f"admin/{old}", f"admin/{new.replace('.', '/')}")
        desks.shop.write(path, text)
    desks.follow()
    paths = (desks.path(f"Contract{each}") for each in ("", "Mapper", "Resource"))
    folders = [each.partition("/admin/")[2].rpartition("/")[0] for each in paths]
    assert folders == ["store/contract", "mapper/contract", "web/contract"]


def test_an_annotation_that_labels_each_column_gets_the_new_labels(desks):
    desks.change("Desk", "private String", '@Traced("Its words")\n    private String')
    desks.change("Desk", "private Integer", '@Traced("In kilos")\n    private Integer')
    desks.follow()
    assert re.findall(r'@Traced\("(.*)"', desks.read("Contract")) == ["title", "pages"]


def test_a_loop_that_is_left_empty_goes(desks):
    loop = "List<Desk> all = rows.all();\n all.forEach(e -> { e.setWeight(e.getId() + 1); });"
    desks.change("DeskResource", ALL, f"{loop}\n        return Reply.ok(all);")
    desks.follow()
    assert "forEach" not in desks.read("ContractResource")


def test_a_constant_that_two_features_share_names_only_the_table(desks):
    areas = "package com.example.shop.common;\n\npublic enum Area {\n    CHAIRS_AND_DESKS\n}\n"
    desks.shop.write(f"{JAVA}/common/Area.java", areas)
    desks.change("DeskResource", "import java", "import com.example.shop.common.Area;\nimport java")
    desks.change("DeskResource", ALL, f"Gate.checkPermission(Area.CHAIRS_AND_DESKS);\n{ALL}")
    desks.follow()
    assert "checkPermission(Area.CONTRACTS);" in desks.read("ContractResource")


@pytest.mark.parametrize("column", ["owner_id", "user_id", "company_id"])
def test_a_column_that_says_whose_a_row_is_is_asked_about(desks, column):
    desks.shop.sql(f"ALTER TABLE contract ADD {column} INTEGER")
    assert f"do not keep a caller to the rows of one {column}" in desks.question()


def test_a_version_that_the_feature_does_not_check_is_asked_about(desks):
    desks.shop.sql("ALTER TABLE contract ADD version INTEGER NOT NULL DEFAULT 0")
    desks.shop.sql("ALTER TABLE refund ADD version TEXT")
    assert "overwrite another in spite of version" in desks.question()
    desks.shop.run("undo")
    desks.follow(table="refund")
    assert "private String version;" in desks.read("Refund")


@pytest.mark.parametrize(
    "link",
    [
        '.and(words != null, q -> q.like(Desk::getCaption, words).or().like("weight", words))',
        ".eq(Desk::getWeight, weight)",
    ],
)
def test_a_list_stays_without_a_condition_that_is_no_filter_for_one_column(desks, link):
    desks.change("DeskResource", "rows.all()", f"Db.find(new QueryWrapper<Desk>(){link})")
    desks.change("DeskResource", "list()", "list(String words, Integer weight, int page)")
    desks.change("DeskResource", "return Reply.ok(Db.find", "at(page);return Reply.ok(Db.find")
    desks.follow()
    assert "Db.find(new QueryWrapper<Contract>())" in desks.read("ContractResource")


def test_a_handler_that_reads_a_row_for_a_form_is_its_get(desks):
    desks.change("DeskResource", '"/get"', '"/form"')
    assert "GET /admin/contract/form" in desks.follow()["tables"][0]["endpoints"]


def test_constants_of_one_name_in_two_classes_each_get_a_counterpart(desks):
    for name in ("Tags", "Traces"):
        text = f"package com.example.shop.common;\n\npublic enum {name} {{\n    DESK\n}}\n"
        desks.shop.write(f"{JAVA}/common/{name}.java", text)
    desks.change("DeskResource", "import java", "import com.example.shop.common.*;\nimport java")
    desks.change("DeskResource", ALL, f"Log.note(Tags.DESK, Traces.DESK);\n{ALL}")
    desks.follow()
    assert all("DESK,\n    CONTRACT" in desks.read(name) for name in ("Tags", "Traces"))


@pytest.mark.parametrize(
    ("new", "said"),
    [
        ("row.getCaption();", "Refund.getCaption, which nothing declares"),
        ("rows.purge(row);", "RefundMapper.purge, which nothing declares"),
        ("use(Reply.GONE);", "Reply.GONE, which nothing declares"),
        ("rows.insert(row;", "a syntax error"),
    ],
)
def test_code_that_names_what_does_not_exist_is_not_written(desks, new, said):
    desks.follow()
    template = ".dbjavagenix/templates/DeskResource/DeskResource.java.j2"
    desks.shop.replace(template, "rows.insert(row);", new)
    assert said in desks.shop.run("generate", "--tables", "refund", expect=1).stderr
    assert not list(desks.shop.root.rglob("Refund*.java"))


def test_a_class_of_the_table_that_no_template_gives_is_missed(desks):
    desks.follow()
    template = ".dbjavagenix/templates/DeskResource/DeskResource.java.j2"
    view = "import com.example.shop.admin.domain.{{ name.pascal }}View;\nimport java.util"
    desks.shop.replace(template, "import java.util", view)
    desks.shop.replace(template, "rows.insert(row);", "new {{ name.pascal }}View(row);")
    assert "RefundView, which" in desks.shop.run("generate", "--tables", "refund", expect=1).stderr


def test_a_class_that_a_processor_makes_from_the_entity_is_refused(desks):
    desks.change("DeskResource", ALL, f"use(QDesk.class);\n{ALL}")
    said = desks.shop.run("generate", "--tables", "contract", "--like", "DeskResource", expect=2)
    assert "names Desk in a way that cannot be changed" in said.stderr


def test_sql_in_a_plain_string_gets_the_table_or_goes_with_its_columns(desks):
    desks.shop.sql("CREATE TABLE sales_deal (id INTEGER PRIMARY KEY, title TEXT)")
    code = 'Db.run("DELETE FROM desk WHERE id = ?", id); Db.run("UPDATE desk SET weight = 0");'
    desks.change("DeskResource", "rows.delete(id);", code)
    desks.follow(table="sales_deal")
    sql = re.findall(r'run\("(.*?)"', desks.read("SalesDealResource"))
    assert sql == ["DELETE FROM sales_deal WHERE id = ?"]


def test_a_dao_that_a_generic_base_class_holds_is_the_feature_s_own(desks):
    base = "package com.example.shop.common;\n\npublic class Crud<M> { protected M dao; }\n"
    desks.shop.write(f"{JAVA}/common/Crud.java", base)
    desks.change("DeskResource", "import java", "import com.example.shop.common.Crud;\nimport java")
    desks.change("DeskResource", "DeskResource {", "DeskResource extends Crud<DeskMapper> {")
    desks.change("DeskResource", "rows.all()", "dao.all()")
    desks.follow()
    assert "dao.all()" in desks.read("ContractResource")
    assert "List<Contract> all();" in desks.read("ContractMapper")


def test_an_entity_whose_name_is_a_plural_gives_no_plural_names(desks):
    for name in ("Desk", "DeskMapper", "DeskResource"):
        path, text = desks.path(name), desks.read(name)
        (desks.shop.root / path).unlink()
        desks.shop.write(path.replace("Desk", "Desks"), text.replace("Desk", "Desks"))
    desks.shop.run("generate", "--tables", "contract", "--like", "DesksResource")
    assert "public interface ContractMapper {" in desks.read("ContractMapper")


def test_a_call_of_an_inherited_dao_goes_with_its_method_although_a_caller_has_that_name(desks):
    heavy = '@Select("SELECT id FROM desk WHERE weight > #{id}") List<Long> over(Long id);'
    desks.add("DeskMapper", heavy)
    desks.add("DeskResource", "List<Long> over(Long id) { return baseMapper.over(1L); }")
    check = "if (over(id).isEmpty()) throw new Error();"
    desks.change("DeskResource", "rows.delete(id);", f"{check}\n        rows.delete(id);")
    desks.follow()
    assert "over(" not in desks.read("ContractResource")


def test_a_copy_suits_each_kind_of_column_and_a_choice_is_no_copy(desks):
    code = """Desk old = rows.one(row.getId());
        if (Texts.isNotBlank(row.getCaption())) old.setCaption(row.getCaption());
        if (row.getWeight() == null) row.setWeight(0); else old.setWeight(row.getWeight());
        rows.update(old);"""
    desks.change("DeskResource", "rows.update(row);", code)
    desks.follow()
    assert re.findall(r"if \(.*", desks.read("ContractResource")) == [
        "if (Texts.isNotBlank(row.getTitle())) old.setTitle(row.getTitle());",
        "if (row.getPages() != null) old.setPages(row.getPages());",
    ]


def test_the_description_of_a_parameter_goes_with_its_column(desks):
    listing = '@GetMapping("/list")'
    desks.change("DeskResource", listing, f'@ApiImplicitParam(name = "weight")\n    {listing}')
    desks.follow()
    assert "weight" not in desks.read("ContractResource")


def test_a_chain_that_loses_all_its_links_leaves_no_bare_name(desks):
    chain = 'var query = Db.query(); query.eq("weight", id).eq("caption", id); Db.run(query);'
    desks.change("DeskResource", "rows.delete(id);", f"{chain}\n        rows.delete(id);")
    desks.follow()
    assert "var query = Db.query(); Db.run(query);" in desks.read("ContractResource")


def test_a_check_for_rows_that_refer_to_it_goes_although_the_neighbours_name_them_too(desks):
    check = "if (Db.count(Floor::getDeskId, id) > 0) throw new Error();\n        rows.delete(id);"
    imported = "import com.example.shop.admin.domain.Floor;\nimport java"
    for name in ("Badge", "Desk", "Floor", "Locker"):
        desks.change(f"{name}Resource", "rows.delete(id);", check)
        desks.change(f"{name}Resource", "import java", imported)
    desks.follow()
    assert "Floor" not in desks.read("ContractResource")


@pytest.mark.parametrize("helper", ["uses = {FloorMapper.class}", "imports = FloorMapper.class"])
def test_a_converter_stays_a_bean_without_another_feature_s_helper(desks, helper):
    start = "package com.example.shop.admin.mapper;\n\nimport com.example.shop.admin.domain.Desk;\n"
    mark = f'@org.mapstruct.Mapper(componentModel = "spring", {helper})'
    converter = f"{start}\n{mark}\npublic interface DeskConverter {{ Desk copy(Desk row); }}\n"
    desks.shop.write(f"{JAVA}/admin/mapper/DeskConverter.java", converter)
    desks.change("DeskResource", "mapper.DeskMapper;", "mapper.*;")
    desks.add("DeskResource", "@Autowired DeskConverter converter;")
    desks.change("DeskResource", "rows.one(id)", "converter.copy(rows.one(id))")
    desks.follow()
    assert 'Mapper(componentModel = "spring")' in desks.read("ContractConverter")


def test_the_last_word_of_a_name_is_not_taken_for_its_title(desks):
    for name in ("Desk", "DeskMapper", "DeskResource"):
        path, text = desks.path(name), desks.read(name).replace("Desk", "TaxAccount")
        (desks.shop.root / path).unlink()
        text = text.replace("/desk", "/tax-accounts").replace("desk", "tax_account")
        text = text.replace("@PreAuthorize", "/** At /tax-accounts. */\n    @PreAuthorize")
        desks.shop.write(path.replace("Desk", "TaxAccount"), text)
    desks.shop.run("generate", "--tables", "contract", "--like", "TaxAccountResource")
    assert "/** At /contracts. */" in desks.read("ContractResource")


@pytest.mark.parametrize(
    ("nouns", "said"),
    [(("Insignia", "Pupitre", "Planta", "Armario"), "contract"), (("Registro",) * 4, "Registro")],
)
def test_its_name_in_the_language_of_the_messages_is_replaced(desks, nouns, said):
    for name, noun in zip(("Badge", "Desk", "Floor", "Locker"), nouns, strict=True):
        found = f'Db.maybe(rows.one(id)).orElseThrow(() -> new Error("{noun} no existe"))'
        desks.change(f"{name}Resource", "rows.one(id)", found)
    desks.follow()
    assert f'"{said} no existe"' in desks.read("ContractResource")
