"""The places that still use what a write removes. A line that ends in `// !` must be named."""

import re

import pytest

from tests.shop import JAVA

SERVICE = """\
package com.example.shop.own;

import com.example.shop.dto.*;
import com.example.shop.entity.Category;
import com.example.shop.entity.Product;
import java.util.List;

class Report {
    private Product first;
    private String name;

    String of(Product product, Category category, List<Product> all, ProductRequest request) {
        log(product.getName()); // !
        log(category.getName() + name + this.name);
        log(this.first.getName()); // !
        log(request.name()); // !
        log(product.getPrice());
        all.stream().map(Product::getName); // !
        all.stream().map(Category::getName);
        all.forEach(each -> log(each.getName())); // !
        for (Category each : categories()) log(each.getName());
        Sort.by("name"); // !
        log("name"); // getName()
        jdbc.query("SELECT id,"
                + " name FROM product"); // !
        jdbc.query("SELECT name FROM category");
        return "";
    }

    class Special extends Product {
        String title() { return getName(); } // !
    }
}
"""
REPOSITORIES = """\
package com.example.shop.own;

import com.example.shop.entity.*;

interface Products extends JpaRepository<Product, Long> {
    List<Product> findByName(String text); // !
    List<Product> findTop3ByStockLessThanOrderByNameDesc(int stock); // !
    boolean existsByPriceAndNameIgnoreCase(BigDecimal price, String text); // !
    List<Product> findByNameplate(String text);
    List<Product> findByCategoryName(String text);
    @Query("select p from Product p where p.name = ?1") // !
    List<Product> findByNameQuickly(String text);
}

interface Items extends JpaRepository<OrderItem, Long> {
    List<OrderItem> findByProductName(String text); // !
    List<OrderItem> findByName(String text);
}
"""
MAPPER = """\
<mapper namespace="com.example.shop.own.Reports">
    <resultMap id="row" type="com.example.shop.entity.Product">
        <result column="title" property="name"/> <!-- ! -->
    </resultMap>
    <select id="cheap" resultMap="row">
        SELECT id, 'name',
            p.NAME <!-- ! -->
        FROM product p <!-- by name -->
    </select>
    <select id="other" resultType="string">SELECT name FROM category WHERE name = #{name}</select>
</mapper>
"""
KOTLIN = "fun title(product: Product) =\n    product.name // !\n"
FILES = {
    f"{JAVA}/own/Report.java": SERVICE,
    f"{JAVA}/own/Products.java": REPOSITORIES,
    "src/main/resources/own/Reports.xml": MAPPER,
    "src/test/kotlin/Titles.kt": KOTLIN,
}


def places(warnings):
    return {found[0] for each in warnings if (found := re.match(r"\S+:\d+", each))}


@pytest.fixture
def written(shop):
    shop.run("generate", "--tables", "product,category", "--flavor", "jpa", "--fix-build")
    shop.sql("DROP VIEW low_stock; ALTER TABLE product ADD nameplate TEXT")
    shop.run("generate")
    return shop


@pytest.mark.parametrize(
    ("change", "flags", "fate"),
    [
        ("DROP name", (), "is removed."),
        ("RENAME name TO title", ("--rename", "product.name=title"), "is renamed to"),
    ],
)
def test_each_use_of_a_column_is_named_and_nothing_else(written, change, flags, fate):
    for path, text in FILES.items():
        written.write(path, text)
    written.write("target/Copy.java", SERVICE)
    written.sql(f"ALTER TABLE product {change}")
    warnings = written.json("generate", "--dry-run", *flags)["warnings"]
    assert places(warnings) == {
        f"{path}:{number}"
        for path, text in FILES.items()
        for number, line in enumerate(text.split("\n"), 1)
        if line.endswith(("// !", "<!-- ! -->"))
    }
    assert all(fate in each for each in warnings if places([each]))


def test_a_call_that_would_pass_its_values_for_other_components_is_named(written):
    call = 'new com.example.shop.dto.CategoryResponse("tea", "Tea", null, null, null)'
    written.write("src/test/java/Sample.java", f"class Sample {{\n    Object row = {call};\n}}\n")
    columns = "name TEXT, code TEXT PRIMARY KEY, parent_code TEXT"
    written.sql(f"DROP TABLE category; CREATE TABLE category ({columns})")
    said = written.run("generate").stderr
    assert "Sample.java:2 calls new CategoryResponse(), whose parameters change." in said


def test_a_class_that_is_renamed_is_named_in_java_and_xml(written):
    for path, text in FILES.items():
        written.write(path, text)
    written.sql("ALTER TABLE product RENAME TO article")
    warnings = written.json("generate", "--rename", "product=article")["warnings"]
    assert {
        f"{JAVA}/own/Report.java:5 uses Product, which is renamed to Article.",
        f"{JAVA}/own/Report.java:25 may use the table product, which is renamed to article.",
        "src/main/resources/own/Reports.xml:2 uses Product, which is renamed to Article.",
        "src/main/resources/own/Reports.xml:8 uses the table product, which is renamed to article.",
    } <= set(warnings)


def test_reformatted_generated_code_uses_nothing_that_goes(shop):
    shop.sql("ALTER TABLE product ADD value INT; ALTER TABLE product ADD size INT")
    shop.run("generate", "--tables", "product")
    for path in shop.root.glob("src/**/Product*"):
        path.write_text(path.read_text().replace("    ", "  "))
    shop.sql("ALTER TABLE product DROP value; ALTER TABLE product DROP size")
    assert shop.json("generate")["warnings"] == []


def test_each_use_of_a_column_whose_java_type_changes_is_named(written):
    entity = f"{JAVA}/entity/Category.java"
    written.replace(entity, "\n}\n", "\n    int size() { return name.length(); }\n}\n")
    own = """\
        interface Sample extends JpaRepository<Category, String> {
            Category findByName(String text);
            static Object of(Category row) { return row.getName().strip(); }
            static Object to(Category row) { return row.getCode(); }
            Object ROW = new CategoryResponse("tea", "Tea", null, null, null);
        }"""
    written.write("src/test/java/Sample.java", own)
    columns = "code TEXT PRIMARY KEY, name INT NOT NULL, parent_code TEXT REFERENCES category"
    written.sql(f"DROP TABLE category; CREATE TABLE category ({columns})")
    warnings = written.json("generate")["warnings"]
    fate = "which changes its type from String to Integer."
    line = written.read(entity).count("\n") - 1
    assert warnings == [
        f"{entity}:{line} uses Category.name, {fate}",
        f"src/test/java/Sample.java:2 queries by Category.name, {fate}",
        f"src/test/java/Sample.java:3 uses Category.getName(), {fate}",
        "src/test/java/Sample.java:5 calls new CategoryResponse(), whose parameters change.",
    ]
