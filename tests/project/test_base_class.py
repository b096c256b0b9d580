"""The fields that an entity inherits from one of the project's classes."""

import pytest

from dbjavagenix_tui.project.base_class import BaseClass, Field, class_fields
from tests.project.samples import java, project_with


def base_class(root, source, more=None):
    project = project_with(root, java("com.acme.Base", source) | (more or {}))
    return class_fields(project, "com.acme.Base")


def test_fields_come_from_the_whole_chain_with_its_type_variables_bound(tmp_path):
    parents = java(
        "com.acme.core.Keyed",
        """
        import lib.Model;
        @Getter @MappedSuperclass
        public abstract class Keyed<K, U> extends Model<Keyed<K, U>> {
            private static final long serialVersionUID = 1;
            @TableId(value = "`row_id`") private K id;
            private U owner;
            public void setId(K id) { this.id = id; }
        }
        """,
    ) | java("com.acme.core.Middle", "public class Middle<A, B> extends Keyed<B, A> {}")
    source = """
        import com.acme.core.*;
        import java.sql.Timestamp;
        @Data public class Base<T> extends Middle<T, Long> {
            static final String MADE = "made_at";
            @TableField(value = MADE, fill = FieldFill.INSERT) Timestamp created;
            @TableField(exist = false) int a, b[];
        }
    """
    assert base_class(tmp_path, source, parents) == BaseClass(
        "com.acme.Base",
        "src/main/java/com/acme/Base.java",
        (
            Field("id", "java.lang.Long", ("TableId",), "row_id", "", True, True, True),
            Field("owner", "T", has_getter=True),
            Field(
                "created",
                "java.sql.Timestamp",
                ("TableField",),
                "made_at",
                "INSERT",
                True,
                True,
                True,
            ),
            Field("a", "int", ("TableField",), "", "", False, True, True),
            Field("b", "int[]", ("TableField",), "", "", False, True, True),
        ),
        ("Data", "Getter", "MappedSuperclass"),
        "lib.Model",
        ("T",),
    )


@pytest.mark.parametrize(
    ("imports", "written", "qualified"),
    [
        ("import java.util.*;", "Date", "java.util.Date"),
        ("import lombok.*; import java.sql.*;", "Date", "java.sql.Date"),
        ("import java.sql.*; import java.util.Date;", "Date", "java.util.Date"),
        ("import java.time.*;", "LocalDateTime", "java.time.LocalDateTime"),
        ("import java.util.*;", "Map<String, Object>", "java.util.Map"),
        ("", "java.sql.Timestamp", "java.sql.Timestamp"),
        ("", "Byte[]", "java.lang.Byte[]"),
        ("", "ShopApplication", "com.acme.ShopApplication"),
        ("", "State", "com.acme.Base.State"),
        ("import lib.*;", "Money", "Money"),
    ],
)
def test_a_fields_type_is_qualified_through_the_imports(tmp_path, imports, written, qualified):
    found = base_class(tmp_path, f"{imports} class Base {{ {written} it; enum State {{}} }}")
    assert [each.type for each in found.fields] == [qualified]


@pytest.mark.parametrize(
    ("head", "members", "accessors"),
    [
        ("", "int a;", (False, False)),
        ("", "@Setter int a; private int getA() { return a; }", (False, True)),
        ("", "boolean isOn; boolean isOn() {} void setOn(boolean on) {}", (True, True)),
        ("@Data", "@Setter(AccessLevel.NONE) int a;", (True, False)),
        ("@Data", "final int a = 1;", (True, False)),
        ("@Data @Accessors(chain = true)", "int a;", (True, True)),
        ("@Data @Accessors(fluent = true)", "int a;", (False, False)),
    ],
)
def test_accessors_are_written_out_or_by_lombok(tmp_path, head, members, accessors):
    (field,) = base_class(tmp_path, f"{head} class Base {{ {members} }}").fields
    assert (field.has_getter, field.has_setter) == accessors


def test_transient_fields_are_not_persistent_and_a_getters_annotations_count(tmp_path):
    source = """class Base {
        transient int a; @Transient int b; int c; int d;
        @Transient int getC() { return c; }
        @Column(name = "dee") int getD() { return d; }
    }"""
    found = [(each.persistent, each.column) for each in base_class(tmp_path, source).fields]
    assert found == [(False, ""), (False, ""), (False, ""), (True, "dee")]


def test_a_raw_superclass_has_its_bounds_for_types(tmp_path):
    source = "class Base extends Top {} class Top<K extends Number, V> { K key; V value; }"
    types = [each.type for each in base_class(tmp_path, source).fields]
    assert types == ["java.lang.Number", "java.lang.Object"]


@pytest.mark.parametrize("source", ["final class Base {}", "record Base() {}", "interface Base {}"])
def test_what_cannot_be_extended_is_final(tmp_path, source):
    assert base_class(tmp_path, source).final


def test_a_class_that_is_missing_circular_nested_or_in_kotlin(tmp_path):
    files = java("a.Loop", "class Loop extends Loop { static class Inner { long id; } }")
    project = project_with(tmp_path, files | {"src/main/java/a/K.kt": "package a\nopen class K"})
    assert class_fields(project, "a.Missing") is None
    assert class_fields(project, "a.Loop").unknown_parent == "a.Loop"
    assert class_fields(project, "a.Loop.Inner").fields == (Field("id", "long"),)
    assert class_fields(project, "a.K").unknown_parent == "a.K"
