"""The merge, example by example. Each expects the exact text, layout included."""

import re

import pytest

from dbjavagenix_tui.changes.merge.files import merge
from tests.changes.samples import BOOK, edited, entity, mapper, record

PAGES = BOOK | {"pages": "Integer"}
PRICE = BOOK | {"price": "BigDecimal"}
RETYPED = BOOK | {"title": "Integer"}
NO_TITLE = {"id": "Long"}


def clean(base, mine, new, path="A.java"):
    merged = merge(path, base, mine, new)
    assert not merged.conflict, merged.text
    return merged.text


def conflicts(merged):
    assert merged.conflict, merged.text
    return re.findall(r"<{7} mine\n(.*?)={7}\n(.*?)>{7} generated\n", merged.text, re.DOTALL)


def two_spaces(text):
    return re.sub("^ +", lambda m: " " * (len(m[0]) // 2 + len(m[0]) % 2), text, flags=re.M)


ENTITY_EDITS = {
    "method": ("    @Override", "    boolean isLong( ) { return  true; }\n\n    @Override"),
    "field": ("\n    public Long get", "\n    transient int mine;\n\n    public Long get"),
    "annotation": ("title column. */\n", "title column. */\n    @Deprecated\n"),
    "modifier": ("title column. */\n    private", "title column. */\n    protected volatile"),
    "initializer": (" title;", " title = null;"),
    "trailing comment": (" title;", " title; // 标题"),
    "comment above": ("    /** The title", "    // Mine.\n    /** The title"),
    "comment apart": ("    /** The title", "    /* ======= */\n\n    /** The title"),
    "javadoc": ("The title column.", "What is on the cover."),
    "header": ("Book implements Serializable", "Book extends Base implements Serializable, Mine"),
    "class annotation": ("public class", '@SuppressWarnings("all")\npublic final class'),
    "licence": ("package", "/*\n * Licence.\n */\npackage"),
    "body": ("        return title;", "        log();\n        return title;"),
    "last statement": ("        return copy;", "        copy.check();\n        return copy;"),
    "statement comment": ("copy.setTitle(title);", "copy.setTitle(title); // why"),
    "changed statement": ("copy.setId(id);", "copy.setId(null);"),
    "removed statement": ("        copy.setId(id);\n", ""),
    "line of an expression": ('return "row"', 'return "a book"'),
    "nested type": ("    @Override", "    enum Kind { A, B }\n\n    @Override"),
    "removed method": ("    public Long getId() {\n        return id;\n    }\n\n", ""),
}


@pytest.mark.parametrize("columns", [PAGES, PRICE, RETYPED, {"first": "Long"} | BOOK])
@pytest.mark.parametrize("edit", ENTITY_EDITS.values(), ids=ENTITY_EDITS)
def test_an_edit_stays_while_the_table_changes(edit, columns):
    new = entity(columns)
    assert clean(entity(), edited(entity(), *edit), new) == edited(new, *edit)


@pytest.mark.parametrize("columns", [PAGES, RETYPED, NO_TITLE, dict(reversed(BOOK.items()))])
@pytest.mark.parametrize(
    "edit",
    [
        ("@NotNull Long id", "@NotNull @Positive Long id"),
        ("@NotNull Long id", "Long id"),
        ("@NotNull Long id", "// Mine.\n        @NotNull Long id"),
        (") {\n", ") implements Mine {\n    BookRequest {\n        check(id);\n    }\n"),
    ],
)
def test_record_components_merge_one_by_one(edit, columns):
    new = record(columns)
    assert clean(record(), edited(record(), *edit), new) == edited(new, *edit)


@pytest.mark.parametrize("columns", [PAGES, NO_TITLE])
@pytest.mark.parametrize(
    "edit",
    [
        ("</mapper>", '\n    <!-- Mine. -->\n    <select id="mine">SELECT 1</select>\n</mapper>'),
        ('<select id="list" resultMap="row"', '<select id="list" resultMap="row" timeout="5"'),
        ("ORDER BY id", "ORDER BY id DESC -- it's newest first"),
        ("FROM book\n", "FROM book\n        <![CDATA[ JOIN b ON a < b ]]>\n"),
        ("ORDER BY id", "ORDER BY <![CDATA[tags[1]]]>"),
        ("        </where>", '            <if test="mine">AND a &lt; 1</if>\n        </where>'),
        ("    </resultMap>", '        <collection property="mine"/>\n    </resultMap>'),
        ('column="id"', 'column="id" typeHandler="Mine"'),
        ("DELETE FROM book WHERE", "UPDATE book SET gone = 1 WHERE"),
    ],
)
def test_mapper_statements_merge_by_id(edit, columns):
    new = mapper(columns)
    assert clean(mapper(), edited(mapper(), *edit), new, "A.xml") == edited(new, *edit)


@pytest.mark.parametrize(
    ("base", "mine", "new", "expected"),
    [
        ("A, B", "A, B, MINE", "A, B, C", "A, B, C, MINE"),
        ("A, B", "@X A, B; void f() {}", "A, B, C", "@X A, B, C; void f() {}"),
        ("A, B, C", "A, // a\n B, C", "A, B", "A, // a\n B"),
        ("A, B", "A, B // b\n", "A, B, C", "A, B, // b\n C"),
        ("A, B", "M, A, B,", "A, B, C", "M, A, B, C,"),
        ('A("a")', 'A("a") { int x; }', 'A("b")', 'A("b") { int x; }'),
    ],
)
def test_enum_constants_merge_one_by_one(base, mine, new, expected):
    texts = [f"enum E {{ {body} }}" for body in (base, mine, new, expected)]
    assert clean(*texts[:3]).split() == texts[3].split()
    assert not merge("A.java", texts[0], clean(*texts[:3]), texts[2]).conflict


@pytest.mark.parametrize(
    ("base", "mine", "new", "expected"),
    [
        (
            "B get(Long id) {\n return dao.get(id);\n }",
            "@Cached B get(@Min(1) Long id) {\n log();\n return dao.get(id);\n }",
            "B get(String code) {\n return dao.get(code);\n }",
            "@Cached B get(@Min(1) String code) {\n log();\n return dao.get(code);\n }",
        ),
        (
            "@C(name = 1, length = 5) int a;",
            "@C(name = 1, length = 5, mine = 2) int a;",
            "@N @C(name = 1, length = 9) int a;",
            "@N @C(name = 1, length = 9, mine = 2) int a;",
        ),
        (
            "static class K { int a; }",
            "static class K { @M int a; }",
            "static class K { long a; int b; }",
            "static class K { @M long a; int b; }",
        ),
        (
            "class K {}",
            "class K implements M {}",
            "class K implements G {}",
            "class K implements G, M {}",
        ),
        ("int a;", "int a; int b; int c;", "int a; int b;", "int a; int b; int c;"),
        (
            "/**\n * Old.\n */\n int a;",
            "/**\n * Old.\n *\n * <p>Mine.\n */\n int a;",
            "/**\n * New text.\n */\n int a;",
            "/**\n * New text.\n *\n * <p>Mine.\n */\n int a;",
        ),
        (
            "/** One two three. */ int a;",
            "/**\n * One two\n * three.\n */ int a;",
            "",
            "",
        ),
        (
            'String a = "one two"; int b;',
            'String a =\n "one"\n + " two"; int b, c;',
            "int b;",
            "int b, c;",
        ),
    ],
    ids=[
        "signature",
        "annotation elements",
        "nested type",
        "both add interfaces",
        "both add the same",
        "javadoc paragraph",
        "reflowed javadoc is no edit",
        "split string is no edit",
    ],
)
def test_both_sides_change_one_member(base, mine, new, expected):
    texts = [f"class A {{ {body} }}" for body in (base, mine, new, expected)]
    assert clean(*texts[:3]).split() == texts[3].split()


@pytest.mark.parametrize("columns", [PAGES, RETYPED, NO_TITLE])
def test_what_is_taken_follows_the_users_indentation(columns):
    assert clean(entity(), two_spaces(entity()), entity(columns)) == two_spaces(entity(columns))


def test_a_rewrapped_member_merges_by_the_lines_it_had():
    mine = edited(
        entity(),
        '"row"\n                + " id=" + id\n                + " title="',
        '"mine" + " id=" + id + " title="',
    )
    assert '"mine" + " id=" + id + " title=" + title\n' in clean(entity(), mine, entity(PAGES))


def test_the_users_field_stays_among_the_fields():
    edit = ("\n    public Long get", "\n    int mine;\n\n    public Long get")
    new = entity({"key": "Long", "title": "String", "pages": "Integer"})
    assert clean(entity(), edited(entity(), *edit), new) == edited(new, *edit)


def test_a_renamed_class_keeps_code_that_names_the_old_one():
    edit = ("    @Override", "    static Book blank() { return new Book(); }\n\n    @Override")
    new = entity(PAGES, "Volume", "library")
    assert clean(entity(), edited(entity(), *edit), new) == edited(new, *edit)


class TestImports:
    def test_one_that_the_user_still_needs_stays(self):
        edit = ("    @Override", "    BigDecimal tax;\n\n    @Override")
        result = clean(entity(PRICE), edited(entity(PRICE), *edit), entity())
        assert result == edited(entity(), *edit, "able;\n", "able;\nimport java.math.BigDecimal;\n")

    def test_one_that_nothing_needs_goes(self):
        edit = ENTITY_EDITS["method"]
        assert clean(entity(PRICE), edited(entity(PRICE), *edit), entity()) == edited(
            entity(), *edit
        )

    def test_a_wildcard_stands_in_for_what_it_replaced(self):
        edit = ("java.math.BigDecimal", "java.math.*")
        new = entity(PRICE | {"pages": "Integer"})
        assert clean(entity(PRICE), edited(entity(PRICE), *edit), new) == edited(new, *edit)

    def test_one_that_the_user_removed_returns_when_new_code_needs_it(self):
        base = "import a.B;\nclass A { B b; }"
        assert (
            clean(base, "class A { }", "import a.B;\nclass A { B b; int c; }")
            == "class A { int c; }"
        )
        assert "import a.B;" in clean(base, "class A { }", "import a.B;\nclass A { B b; B c; }")

    def test_sorted_ones_stay_sorted(self):
        mine = edited(entity(), "able;\n", "able;\nimport java.lang.Math;\nimport java.util.Set;\n")
        names = re.findall("import (.*);", clean(entity(), mine, entity(PRICE)))
        assert names == sorted(names)
        assert len(names) == 4

    def test_two_of_one_name_conflict(self):
        mine = edited(entity(), "able;\n", "able;\nimport mine.BigDecimal;\n")
        assert conflicts(merge("A.java", entity(), mine, entity(PRICE))) == [
            ("import mine.BigDecimal;\n", "import java.math.BigDecimal;\n")
        ]


class TestConflicts:
    def test_only_the_conflicting_part_is_marked_and_chosen(self):
        method, retype = ENTITY_EDITS["method"], ("private String title", "private Text title")
        new = entity(RETYPED | {"pages": "Integer"})
        merged = merge("A.java", entity(), edited(entity(), *method, *retype), new)
        assert conflicts(merged) == [("    private Text title;\n", "    private Integer title;\n")]
        assert merged.generated == edited(new, *method)
        assert merged.mine == edited(new, *method, "private Integer title", "private Text title")

    @pytest.mark.parametrize("edit", ["annotation", "trailing comment", "javadoc", "body"])
    def test_dropping_what_the_user_changed(self, edit):
        mine = edited(entity(), *ENTITY_EDITS[edit])
        merged = merge("A.java", entity(), mine, entity(NO_TITLE))
        assert [theirs for _, theirs in conflicts(merged)] == [""]
        assert merged.generated == entity(NO_TITLE)

    @pytest.mark.parametrize(
        ("base", "mine", "new"),
        [
            ("int a;", "int a; long b;", "int a; int b;"),
            ("int a;", "int a; int c, b;", "int a; int b;"),
            ("", "void f(List<A> x) {}", "void f(java.util.List<B> y) {}"),
            ("void f(A a) {}", "void f(A a) {} void f(B b) { m(); }", "void f(B a) {}"),
            ("int a; int b;", "int b;", "long a; int b;"),
            ("@S(max = 1) int a;", "@S(max = 2) int a;", "@S(max = 3) int a;"),
            ("void f() { g(a, b); }", "void f() { g(m, b); }", "void f() { g(a, n); }"),
            ("R r = new R(\na);", "R r = new R(\nx,\ny);", "R r = new R(\na,\nb);"),
            ("int a;", "int a; void broken( {", "int a; int b;"),
        ],
        ids=[
            "doubled field",
            "doubled declarator",
            "doubled erasure",
            "signature meets an overload",
            "removed and changed",
            "one value",
            "one line",
            "which argument is the user's new one",
            "does not parse",
        ],
    )
    def test_what_cannot_be_merged(self, base, mine, new):
        base, mine, new = (f"class A {{\n{body}\n}}\n" for body in (base, mine, new))
        assert conflicts(merge("A.java", base, mine, new))

    def test_a_syntax_error_is_named_and_survives_either_choice(self):
        mine = edited(entity(), "return id;", "return id +;")
        merged = merge("A.java", entity(), mine, entity(PAGES))
        assert merged.conflict == "Line 15 of your file does not parse."
        assert merged.mine == mine
        assert merged.generated == edited(entity(PAGES), "return id;", "return id +;")

    def test_what_git_has_left_in_the_file_is_named(self):
        mine = edited(entity(), "    @Override", "<<<<<<< HEAD\n=======\n>>>>>>> a\n    @Override")
        assert "git conflict markers" in merge("A.java", entity(), mine, entity(PAGES)).conflict

    def test_one_line_of_sql(self):
        mine = edited(mapper(), "SELECT id", "SELECT DISTINCT id")
        assert conflicts(merge("A.xml", mapper(), mine, mapper(PAGES))) == [
            ("        SELECT DISTINCT id, title\n", "        SELECT id, title, pages\n")
        ]

    def test_one_id_twice(self):
        mine, new = (
            edited(mapper(), "</mapper>", f'<{tag} id="x">{tag}</{tag}>\n</mapper>')
            for tag in ("update", "insert")
        )
        assert len(conflicts(merge("A.xml", mapper(), mine, new))) == 1


def test_other_files_merge_by_line():
    base = "a\nb\n\nc\n"
    assert clean(base, "mine\na\n  b\n\nc\n", "a\nb\n\nC\nd\n", "a.md") == "mine\na\n  b\n\nC\nd\n"
    merged = merge("a.md", base, "mine\nb\n\nc\n", "new\nb\n\nC\n")
    assert merged.text == "<<<<<<< mine\nmine\n=======\nnew\n>>>>>>> generated\nb\n\nC\n"
