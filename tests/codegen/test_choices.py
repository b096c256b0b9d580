"""What the recipe's options and overrides do, and what is said of bad ones."""

import pytest

from dbjavagenix_tui.errors import Kind, UserError
from tests.codegen.generating import FLAVORS, generate

SHOP = """
CREATE TABLE item (id INTEGER PRIMARY KEY, code VARCHAR(8) NOT NULL, note TEXT, price DECIMAL(8,2),
  created_at DATETIME, created_by TEXT, deleted BOOLEAN NOT NULL DEFAULT 0, version INT);
CREATE TABLE login (token TEXT PRIMARY KEY, item_id INTEGER REFERENCES item);
CREATE TABLE badge (a INT NOT NULL, b INT, c INT NOT NULL, UNIQUE (b), UNIQUE (a, c));
CREATE TABLE extra (item_id INTEGER PRIMARY KEY REFERENCES item, note TEXT);
"""


@pytest.fixture
def shop_schema(schema_of):
    return schema_of(SHOP)


def test_a_columns_own_override_beats_a_pattern_and_a_pattern_beats_a_type(shop_schema):
    recipe = """
    [types]
    DECIMAL = "Double"
    int = "java.lang.Long"
    [columns."CREATED_*"]
    read_only = true
    [columns."item.v*"]
    type = "Short"
    [table.ITEM.columns]
    Created_By = { read_only = false, name = "author", secret = true }
    note = { omit = true }
    """
    made = generate(shop_schema, recipe)
    assert made.types("item") == {
        "id": "Long",
        "code": "String",
        "price": "Double",
        "createdAt": "LocalDateTime",
        "author": "String",
        "deleted": "Boolean",
        "version": "Short",
    }
    assert made.types("badge")["a"] == "Long"
    assert list(made.checks("item")) == ["code", "price", "author", "deleted", "version"]
    assert "author" not in made.text("ItemResponse.java")


def test_an_override_of_something_dropped_is_only_a_warning(shop_schema):
    made = generate(
        shop_schema, '[table.itme]\nclass = "X"\n[table.item.columns.notes]\nomit = true'
    )
    assert "table.itme matches nothing. Did you mean item?" in made.warnings
    assert "table.item.columns.notes matches nothing. Did you mean note?" in made.warnings


def test_a_type_or_a_pattern_that_matches_nothing_is_a_warning(shop_schema):
    recipe = '[types]\ndecimel = "Double"\ntext = "String"\n[columns."x_*"]\nomit = true'
    assert generate(shop_schema, recipe, tables=["badge"]).warnings.splitlines() == [
        ": The recipe's types.decimel matches nothing. Did you mean decimal?",
        ': The recipe\'s columns."x_*" matches nothing.',
    ]


def test_leaving_out_a_required_column_is_warned_of(shop_schema):
    made = generate(shop_schema, "[table.item.columns.code]\nomit = true")
    assert "no POST: code is NOT NULL without a default, and is left out" in made.warnings
    assert "@PostMapping" not in made.text("ItemController.java")


def test_a_unique_index_of_not_null_columns_stands_in_for_a_key(shop_schema):
    assert [each.name for each in generate(shop_schema).entity("badge").key] == ["a", "c"]


def test_a_rowid_that_refers_to_another_table_is_the_clients_to_give(shop_schema):
    assert generate(shop_schema).checks("extra")["itemId"] == (
        '@NotNull(groups = OnCreate.class) @FailedFields.Named("FOREIGN KEY")'
    )


def test_a_secret_key_gets_no_controller_by_default(shop_schema):
    made = generate(shop_schema)
    assert made.entity("login").route is None
    assert "LoginController.java" not in made.names
    assert "its key token is a secret" in made.warnings
    asked = generate(shop_schema, '[table.login]\nlayers = ["controller"]')
    assert asked.entity("login").route == "/api/logins"


def test_a_key_that_mysql_makes_unseen_is_required_with_a_warning(schema_of):
    sql = """
    CREATE TABLE made (id CHAR(36) PRIMARY KEY DEFAULT (uuid()));
    CREATE TABLE fixed (shop INT DEFAULT 1, id INT, PRIMARY KEY (shop, id));
    """
    made = generate(schema_of(sql, "mariadb"))
    assert made.warnings == "made: POST requires id: the default of this key cannot be read back."
    assert made.checks("made")["id"].startswith("@NotBlank")
    assert made.checks("fixed")["shop"] == '@FailedFields.Named("PRIMARY")'


@pytest.mark.parametrize(
    ("flavor", "layer", "names"),
    [
        ("mybatis", "entity", "Item.java"),
        ("mybatis", "dao", "Item.java ItemDao.java ItemDao.xml SortOrder.java"),
        ("mybatis-plus", "dao", "Item.java ItemDao.java"),
        ("mybatis-plus-mixed", "mapper", "Item.java ItemDao.java ItemDao.xml"),
        ("jpa", "dao", "Item.java ItemRepository.java"),
        (
            "jpa",
            "dto",
            "Item.java ItemRequest.java ItemResponse.java ItemFilter.java "
            "InvalidValueException.java JsonMergePatch.java Lossless.java OnCreate.java "
            "StrictBody.java",
        ),
    ],
)
def test_a_layer_brings_only_what_it_needs(shop_schema, flavor, layer, names):
    # These two would bring the classes that bind them as text.
    recipe = "[columns]\ncreated_at.omit = true\nprice.omit = true"
    made = generate(shop_schema, recipe, tables=["item"], flavor=flavor, layers=[layer])
    assert made.names == names.split()


def test_class_names_and_packages_follow_their_patterns(shop_schema):
    made = generate(
        shop_schema,
        class_names={"service": "I{name}Service", "entity": "{name}DO"},
        packages={"service": "", "entity": "domain.model"},
    )
    assert made.spec("IItemService.java").class_name == "com.acme.IItemService"
    assert "import com.acme.domain.model.ItemDO;" in made.text("ItemServiceImpl.java")


def test_a_soft_deleted_row_is_marked_and_never_read(shop_schema):
    made = generate(shop_schema, soft_delete_column="DELETED")
    mapper = made.text("ItemDao.xml")
    assert "SET deleted = 1" in mapper
    assert "DELETE FROM" not in mapper
    assert mapper.count("deleted = 0") == 4
    assert "deleted" not in [*made.checks("item"), *made.filters("item")]
    assert "DELETE FROM" in made.text("BadgeDao.xml")


def test_a_version_that_is_no_number_is_passed_over(shop_schema):
    made = generate(shop_schema, version_column="note")
    assert made.entity("item").version is None
    assert "note is no whole number" in made.warnings


def test_only_tables_with_all_its_columns_extend_the_superclass(shop_schema):
    made = generate(
        shop_schema, superclass="org.base.Audited", superclass_columns=["created_at", "created_by"]
    )
    item = made.text("Item.java")
    assert "import org.base.Audited;" in item
    assert "class Item extends Audited {" in item
    assert "createdAt" not in item
    assert "entity.getCreatedAt()" in made.text("ItemConverter.java")
    assert "Audited" not in made.text("Badge.java")


def test_a_controller_annotation_is_imported_unless_its_name_is_in_use(shop_schema):
    annotations = ["@org.sec.PreAuthorize(\"hasRole('A')\")", "@org.own.RestController"]
    controller = generate(shop_schema, controller_annotations=annotations).text(
        "ItemController.java"
    )
    assert "import org.sec.PreAuthorize;" in controller
    assert "@PreAuthorize(\"hasRole('A')\")\n@org.own.RestController\npublic class" in controller


def test_without_the_error_handler_nothing_refers_to_it(shop_schema):
    assert "CrudApi" not in "".join(generate(shop_schema, error_handler=False).files.values())


@pytest.mark.parametrize("flavor", FLAVORS)
def test_the_author_is_in_every_java_file(shop_schema, flavor):
    files = generate(shop_schema, flavor=flavor, author="Ada */").files
    java = [text for path, text in files.items() if path.endswith(".java")]
    assert java
    assert all(" * @author Ada *&#47;\n */" in text for text in java)


def test_a_table_too_wide_for_a_record_gets_classes(schema_of):
    columns = ", ".join(f"c{number} TEXT" for number in range(130))
    made = generate(schema_of(f"CREATE TABLE wide (id INTEGER PRIMARY KEY, {columns})"))
    assert "public record WideResponse(" in made.text("WideResponse.java")
    assert "public class WideFilter {" in made.text("WideFilter.java")


def test_mybatis_plus_leaves_a_table_whose_names_it_cannot_write_to_xml(schema_of):
    made = generate(
        schema_of('CREATE TABLE t (id INT PRIMARY KEY, "R&D" INT)'), flavor="mybatis-plus"
    )
    assert '"R&amp;D" = #{rD}' in made.text("TDao.xml")
    assert "cannot write the name R&D" in made.warnings


@pytest.mark.parametrize(
    ("recipe", "said"),
    [
        ('[options]\nroute_prefix = "/a b"', "options.route_prefix"),
        ("[options]\nlayers = []", "options.layers names no layer"),
        ('[options]\nsuperclass = "Base"', "options.superclass .*\n.*qualified name"),
        ('[options]\nsuperclass_columns = ["a"]', "needs options.superclass"),
        ('[options]\ncontroller_annotations = ["@Secured"]', "options.controller_annotations"),
        ('[options.class_names]\ndao = "Dao"', "options.class_names.dao"),
        ('[options.class_names]\nfilter = "{name}"', "same as options.class_names.entity"),
        ('[options]\nsoft_delete_live = "1"', "options.soft_delete_live"),
        ('[options]\nsoft_delete_column = "created_at"', "item.created_at .*\nUse null"),
        ('[types]\ntext = "Strng"', "types.text .*\nDid you mean String"),
        ('[types]\ndate = "java.sql.Date"', "types.date"),
        ('[table.item]\nlayers = ["support"]', "table.item.layers"),
        ('[table.item]\nclass = "my item"', "table.item.class"),
        ('[table.item]\nroute = "../x"', "table.item.route"),
        ('[table.item]\nkey = ["cod"]', "table.item.key .*\nDid you mean code"),
        ('[table.item]\nkey = ["id", "ID"]', "table.item.key"),
        ('[table.item]\nroute = "a"\n[table.ITEM]\nroute = "b"', "second section"),
        ('[table.item.columns.note]\nname = "class"', "table.item.columns.note.name"),
        ('[columns."created_*"]\nname = "made"', "second property made"),
    ],
)
def test_a_bad_value_is_refused_by_its_key(shop_schema, recipe, said):
    with pytest.raises(UserError, match=said):
        generate(shop_schema, recipe)


def test_a_type_that_the_column_cannot_hold_is_refused(postgresql):
    with pytest.raises(UserError, match=r"columns\.qty\.type makes a LocalDate of line\.qty"):
        generate(postgresql, '[table.line.columns.qty]\ntype = "LocalDate"')


@pytest.mark.parametrize("package", ["com.new.shop", "1st", "", "java.shop"])
def test_an_illegal_package_needs_attention(shop_schema, package):
    with pytest.raises(UserError, match="not a legal Java package") as refused:
        generate(shop_schema, package=package)
    assert refused.value.kind is Kind.ATTENTION


def test_a_time_in_a_key_is_cut_to_what_its_column_keeps(schema_of):
    sql = "CREATE TABLE shift (starts DATETIME, ends TIME(3), PRIMARY KEY (starts, ends))"
    service = generate(schema_of(sql, "mariadb")).text("ShiftServiceImpl.java")
    assert "entity.getStarts().truncatedTo(ChronoUnit.SECONDS)" in service
    assert "entity.getEnds().truncatedTo(ChronoUnit.MILLIS)" in service


def test_a_named_key_that_no_index_keeps_unique_is_warned_of(shop_schema):
    loose = generate(shop_schema, '[table.badge]\nkey = ["a"]', tables=["badge"])
    assert "No index makes its key unique" in loose.warnings
    assert not generate(shop_schema, '[table.badge]\nkey = ["a", "b"]', tables=["badge"]).warnings


def test_an_unknown_postgresql_type_is_read_only_until_it_is_made_a_string(schema_of):
    schema = schema_of("CREATE TABLE pin (id int PRIMARY KEY, spot point NOT NULL)", "postgresql")
    usual = generate(schema)
    assert list(usual.checks("pin")) == ["id"]
    assert "no POST: spot is NOT NULL without a default" in usual.warnings
    written = generate(schema, '[types]\npoint = "String"')
    assert (written.checks("pin")["spot"], written.warnings) == ("@NotNull", "")


def test_plain_entities_need_no_type_handler(postgresql):
    made = generate(postgresql, tables=["task", "ticket"], layers=["entity"])
    assert made.names == ["Task.java", "Ticket.java", "Phase.java", "LabeledEnum.java"]
