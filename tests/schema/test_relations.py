import pytest

from dbjavagenix_tui.workflow.explain.related_tables import children, with_parents
from dbjavagenix_tui.workflow.report.mermaid import mermaid
from tests.schema.reading import open_database

SHOP = """
CREATE TABLE store (id INTEGER PRIMARY KEY, boss INT REFERENCES staff);
CREATE TABLE staff (id INTEGER PRIMARY KEY, store INT NOT NULL REFERENCES store,
    mentor INT REFERENCES staff, city INT REFERENCES unread (id));
CREATE TABLE badge (staff INT PRIMARY KEY REFERENCES staff, code VARCHAR(9) UNIQUE);
"""


@pytest.fixture(scope="module")
def schema(make_database):
    return open_database(make_database("sqlite", SHOP).url).read_schema()


def test_children_leave_out_the_table_itself(schema):
    badge, staff, store = schema.tables
    assert children(schema, staff) == (badge, store)


def test_parents_are_followed_through_cycles(schema):
    assert with_parents(schema, ["badge"]) == {"badge", "staff", "store"}
    assert with_parents(schema, ["store"]) == {"staff", "store"}


def test_the_diagram_links_only_the_tables_in_it(schema):
    assert mermaid(schema.tables[:2]).splitlines() == [
        "erDiagram",
        "    badge {",
        "        int staff PK, FK",
        "        varchar code UK",
        "    }",
        "    staff {",
        "        integer id PK",
        "        int store FK",
        "        int mentor FK",
        "        int city FK",
        "    }",
        '    staff ||--o| badge : "staff"',
        '    staff |o..o{ staff : "mentor"',
    ]


def test_names_and_comments_stay_text_in_the_diagram(read):
    tables = read(
        "postgresql",
        """CREATE TABLE "a""} %%b" ("2 fa" int[], pk int, "名" text); CREATE TABLE "class" (x int);
        COMMENT ON COLUMN "class".x IS E'<b>"hi"\\n} direction LR'""",
    )
    assert mermaid(tables.values()).splitlines()[1:] == [
        '    "a#34;#125; #37;#37;b" {',
        '        int4[] _2_fa "2 fa"',
        '        int4 _pk "pk"',
        '        text _ "名"',
        "    }",
        '    "class" {',
        '        int4 x "#60;b#62;#34;hi#34; #125; direction#32;LR"',
        "    }",
    ]
