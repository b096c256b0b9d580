"""The names of classes, routes and properties, and how clashes between them are settled."""

import re

import pytest

from dbjavagenix_tui.codegen.context import build_context
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.reserved import CONTROLLER_ONLY, RESERVED
from dbjavagenix_tui.codegen.mapping.matching import find_column, find_table, match_name
from dbjavagenix_tui.codegen.mapping.secret_names import is_secret_name
from dbjavagenix_tui.codegen.mappings import Existing
from dbjavagenix_tui.codegen.output.template_sources import builtin_templates
from dbjavagenix_tui.codegen.recipe.model import Options, Recipe
from dbjavagenix_tui.errors import UserError
from tests.codegen.generating import generate


def tables(*names):
    return "".join(f'CREATE TABLE "{name}" (id INTEGER PRIMARY KEY, n TEXT);' for name in names)


NAMES = {
    "sys_user": ("SysUser", "sys-users"),
    "order_items": ("OrderItem", "order-items"),
    "InvoiceLine": ("InvoiceLine", "invoice-lines"),
    "QRTZ_JOB_DETAILS": ("QrtzJobDetail", "qrtz-job-details"),
    "OAuth2Clients": ("OAuth2Client", "o-auth2-clients"),
    "people": ("Person", "people"),
    "category": ("Category", "categories"),
    "order_status": ("OrderStatus", "order-statuses"),
    "dict_data": ("DictData", "dict-data"),
    "goods": ("Goods", "goods"),
    "sms": ("Sms", "sms"),
    "caches": ("Cache", "caches"),
    "skus": ("Sku", "skus"),
    "tags": ("Tag", "tags"),
    "página": ("Pagina", "paginas"),
    "заказ": ("Zakaz", "zakazs"),
    "aux": ("AuxTable", "auxes"),
    "rest": ("RestRow", "rests"),
    "!!!": ("TableEntity", "tables"),
}


@pytest.mark.parametrize("table", NAMES)
def test_a_table_names_its_class_and_route(schema_of, table):
    entity = generate(schema_of(tables(*NAMES)), tables=[table]).entity(table)
    assert (entity.name, entity.route.removeprefix("/api/")) == NAMES[table]


@pytest.mark.parametrize(
    ("table", "name"), [("s3_bucket", "s3Bucket"), ("t1", "t1"), ("x_ray", "XRay"), ("tag", "tag")]
)
def test_binders_and_beans_have_the_names_that_spring_gives_them(schema_of, table, name):
    generated = generate(schema_of(tables(table)), operations=["list", "create_many"])
    controller = f"{generated.entity(table).name}Controller.java"
    binders = re.findall(r'@InitBinder\("(\w+)"', generated.text(controller))
    assert binders == [f"{name}Filter", f"{name}RequestList"]
    assert generated.spec(controller).bean == f"{name}Controller"


@pytest.mark.parametrize(
    ("column", "name"),
    [
        ("USER_NAME", "userName"),
        ("userID", "userId"),
        ("HTMLBody", "htmlBody"),
        ("imageURLs", "imageUrls"),
        ("address_line_2", "addressLine2"),
        ("SHA256SUM", "sha256sum"),
        ("größe", "grosse"),
        ("名称", "mingCheng"),
        ("%", "column"),
        ("wait", "waitValue"),
    ],
)
def test_a_column_names_its_property(column, name):
    assert naming.property_name(column) == name


def test_labels_that_differ_in_a_sign_get_telling_constants():
    labels = ["A+", "A-", "a", "A", "?", "男"]
    assert naming.constant_names(labels) == ["A_PLUS", "A_MINUS", "A", "A_2", "VALUE", "NAN"]


@pytest.mark.parametrize(
    "column",
    [
        *("password", "PasswordHash", "user_pwd", "pass", "pass_crypt", "pw_hash", "salt", "pin"),
        *("refresh_token", "apikey", "secret", "session_key", "ga_otp", "recovery_codes"),
        *("pass_word", "PASS_WD", "user_psw", "passWord2", "session_id", "JSESSIONID", "app_key"),
        *("reset_code", "sms_code", "verificationCode", "security_answer", "security_answer_1"),
        *("card_number", "credit_card_no", "ccnum", "ssn", "national_id", "id_card_no", "user_pin"),
        *("passport_no", "jwt", "priv_key", "mfa_code", "pin_hash", "cvv2"),
    ],
)
def test_secrets_are_known_by_name(column):
    assert is_secret_name(column)


@pytest.mark.parametrize(
    "column",
    [
        *("passport", "boarding_pass", "basalt", "secretary", "token_type", "password_set_at"),
        *("key", "bypass_word", "compass_code", "chat_session_id", "map_pin", "card_type"),
        *("security_question", "card_number_last4", "otp_attempts", "discard_number", "zip_code"),
    ],
)
def test_names_that_only_look_like_secrets_are_none(column):
    assert not is_secret_name(column)


def test_prefixes_are_stripped_and_grouped(schema_of):
    made = generate(
        schema_of(tables("sys_user", "T_ORDER", "t_")),
        strip_prefixes=["t_", "sys_"],
        prefix_groups={"sys_": "system"},
        route_prefix="v2/",
    )
    assert [(each.qualified_name, each.route) for each in made.context.entities] == [
        ("com.acme.entity.Order", "/v2/orders"),
        ("com.acme.system.entity.User", "/v2/users"),
        ("com.acme.entity.T", "/v2/t"),
    ]


def test_a_table_cannot_take_the_name_of_another_tables_service(schema_of):
    made = generate(schema_of(tables("user", "user_service")))
    assert made.entity("user_service").name == "UserService2"
    assert made.mappings.renamed["user_service"].class_name == "UserService2"


def test_names_that_differ_in_letter_case_alone_clash(schema_of):
    made = generate(schema_of(tables("check_list", "checklist")))
    assert [each.name for each in made.context.entities] == ["CheckList", "Checklist2"]


def test_a_new_table_never_renames_an_old_one(schema_of):
    made = generate(schema_of(tables("user", "users")), old=["users"])
    assert (made.entity("users").name, made.entity("users").route) == ("User", "/api/users")
    settled = made.mappings.renamed
    assert {name: (each.class_name, each.route) for name, each in settled.items()} == {
        "user": ("User2", "users-2")
    }


def test_a_recorded_clash_gives_the_same_files_and_is_not_settled_again(schema_of):
    schema = schema_of(tables("user", "users"))
    first = generate(schema, old=["users"])
    second = generate(
        schema, '[table.user]\nclass = "User2"\nroute = "users-2"', old=["user", "users"]
    )
    assert second.files == first.files
    assert second.mappings.renamed == {}


def test_a_new_column_never_renames_an_old_one(schema_of):
    schema = schema_of('CREATE TABLE t (id INT PRIMARY KEY, "unit price" INT, unit_price INT)')
    columns = {"t": ["id", "unit_price"]}
    context = build_context(
        schema, schema.tables, Options(), Recipe(), None, Existing(columns=columns)
    )
    assert [each.name for each in context.entities[0].properties][1:] == ["unitPrice2", "unitPrice"]


def test_a_table_and_an_enum_of_one_name_keep_what_they_first_had(schema_of):
    sql = """
    CREATE TYPE order_state AS ENUM ('new');
    CREATE TABLE orders (id int PRIMARY KEY, state order_state);
    CREATE TABLE order_states (id int PRIMARY KEY);
    """
    schema = schema_of(sql, "postgresql")
    together, later = generate(schema), generate(schema, old=["orders"])
    assert together.entity("order_states").name == "OrderState"
    assert together.types("orders")["state"] == "OrderStateEnum"
    assert later.entity("order_states").name == "OrderStates"
    assert later.types("orders")["state"] == "OrderState"


@pytest.mark.parametrize(("key", "value"), [("class", "Book"), ("route", "books")])
def test_the_recipe_cannot_take_an_old_tables_name(schema_of, key, value):
    with pytest.raises(UserError, match=rf"table\.pen\.{key} .* the table book"):
        generate(schema_of(tables("book", "pen")), f'[table.pen]\n{key} = "{value}"', old=["book"])


def test_every_type_that_a_tables_files_import_is_reserved():
    imported = {
        name.lower()
        for template, source in builtin_templates().items()
        if template.partition("/")[2][0].islower()
        for name in re.findall(r"^import (?!static ).*\.(\w+);$", source, re.MULTILINE)
    }
    assert len(imported) > 50
    assert imported - RESERVED == CONTROLLER_ONLY


def test_letter_case_counts_only_where_it_must(postgresql):
    assert match_name("ORDERS", ["Orders", "items"]) == "Orders"
    assert match_name("ORDERS", ["Orders", "orders"]) is None
    assert match_name("orders", ["Orders", "orders"]) == "orders"
    assert find_table(postgresql, "Public.Line").id == "line"
    assert find_table(postgresql, "member") is None
    assert find_column(find_table(postgresql, "HR.member"), "Badge").name == "badge"
