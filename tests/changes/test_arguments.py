"""Values stay under their own names, whatever is moved or added by hand, and in whatever order."""

import re
from itertools import permutations, product

import pytest

from dbjavagenix_tui.changes import choices
from dbjavagenix_tui.changes.merge.files import merge
from dbjavagenix_tui.changes.model import Output, Side
from dbjavagenix_tui.changes.plan import make_plan
from dbjavagenix_tui.changes.write import write
from tests.changes.project import change
from tests.shop import JAVA

RECORD, CONVERTER = "src/Row.java", "src/Converter.java"


def record(names):
    return "record Row(" + ",".join(f"\n    String {name}" for name in names) + ") {}\n"


def converter(names):
    arguments = ",".join(f"\n            e.{name}()" for name in names)
    method = f"    Row of(E e) {{\n        return new Row({arguments});\n    }}\n"
    return f"class Converter {{\n{method}}}\n"


def planned(project, *texts):
    paths = zip((RECORD, CONVERTER), texts, strict=True)
    return make_plan(project.root, [Output(p, "t", "dto", p, t) for p, t in paths], (), {}, "1")


def plan_after(project, components, arguments, columns):
    write(planned(project, record("abc"), converter("abc")))
    project.put(RECORD, record(components))
    project.put(CONVERTER, converter(arguments))
    return planned(project, record(columns), converter(columns))


def orders(plan):
    components = re.findall(r"String (\w)", change(plan, RECORD).result)
    return components, re.findall(r"e\.(\w)\(", change(plan, CONVERTER).result)


def test_any_order_of_components_meets_any_change_of_columns(empty):
    by_hand = [*map("".join, permutations("abc")), "dabc", "adbc", "abcd", "mcab", "ca", "bdma"]
    for mine, new in product(by_hand, ["abcd", "dabc", "adbc", "ac", "cba", "bcad", "dce"]):
        for stored in empty.root.rglob("manifest.json"):
            stored.unlink()
        for path in empty.root.rglob("*.java*"):
            path.unlink()
        plan = plan_after(empty, mine, mine, new)
        components, arguments = orders(plan)
        assert components == arguments, (mine, new)
        gone = set("abc") - (set(mine) & set(new))
        assert sorted(components) == sorted({*mine, *new} - gone)


@pytest.mark.parametrize(("components", "arguments"), [("bac", "abc"), ("abc", "bac")])
def test_a_move_in_one_file_alone_is_a_conflict_that_the_generated_side_mends(
    empty, components, arguments
):
    plan = plan_after(empty, components, arguments, "abcd")
    assert "passes the value of" in change(plan, CONVERTER).reason
    assert not any(each.applies for each in plan.changes)
    mended = choices.resolve(plan, [CONVERTER], Side.GENERATED)
    assert orders(mended) == ([*components, "d"], [*components, "d"])
    assert change(choices.tick(mended, [CONVERTER], False), CONVERTER).status == "conflict"


@pytest.mark.parametrize(("components", "arguments"), [("adbc", "abc"), ("abc", "dabc")])
def test_a_column_completes_what_was_half_added_by_hand(empty, components, arguments):
    found, passed = orders(plan_after(empty, components, arguments, "abcd"))
    assert found == passed
    assert sorted(found) == list("abcd")


def test_a_new_call_follows_parameters_that_were_reordered_by_hand(empty):
    def dao(parameters):
        return f"interface Row {{ void find({parameters}); }}\n"

    def service(*calls):
        methods = "".join(f"    void m{i}() {{ dao.find({c}); }}\n" for i, c in enumerate(calls))
        return f"class Converter {{\n    Row dao;\n{methods}}}\n"

    write(planned(empty, dao("int a, int b"), service("x, y")))
    empty.put(RECORD, dao("int b, int a"))
    empty.put(CONVERTER, service("y, x"))
    write(planned(empty, dao("int a, int b"), service("x, y", "p, q")))
    assert empty.read(CONVERTER) == service("y, x", "q, p")


def test_a_hand_written_call_cannot_pass_a_dropped_value_as_a_new_one(empty):
    write(planned(empty, record("abc"), converter("abc")))
    empty.edit(CONVERTER, "    Row of", '    Row blank = new Row("a", "b", "c");\n    Row of')
    plan = planned(empty, record("abd"), converter("abd"))
    assert "look at c and d" in change(plan, CONVERTER).reason
    write(planned(empty, record("cab"), converter("cab")))
    assert 'new Row("c", "a", "b")' in empty.read(CONVERTER)


def insert(names, brackets):
    columns, values = (",".join(f"\n{form % name}" for name in names) for form in ("%s", "#{%s}"))
    sql = f"INSERT INTO t ({columns}\n) VALUES {brackets % values}"
    return f'<mapper>\n<insert id="i">\n{sql}\n</insert>\n</mapper>'


@pytest.mark.parametrize("brackets", ["(%s\n)", '<foreach open="(" close=")">%s\n</foreach>'])
def test_an_inserts_values_stay_with_their_columns_or_it_is_a_conflict(brackets):
    by_hand = [*map("".join, permutations("abcd")), "eabcd", "aebcd", "mdabc"]
    clean = 0
    for mine, new, edited in product(by_hand, ["abcde", "eabcd", "acd", "dcba"], "ac"):
        own = insert(mine, brackets).replace(f"#{{{edited}}}", f"trim(#{{{edited}}})")
        merged = merge("A.xml", insert("abcd", brackets), own, insert(new, brackets))
        clean += not merged.conflict
        for text in (merged.mine, merged.generated):
            columns, values = (re.findall(r"\b[a-em]\b", half) for half in text.split("VALUES"))
            assert columns == values, (mine, new)
            assert len(set(columns)) == len(columns), (mine, new)
    assert clean > 50


def test_a_component_moved_in_the_demo_keeps_its_value(shop):
    shop.run("generate", "--tables", "category")
    response, converter = (
        f"{JAVA}/dto/CategoryResponse.java",
        f"{JAVA}/converter/CategoryConverter.java",
    )
    for path, pattern in (
        (response, r"(?m)^ {8}(\w+ \w+)"),
        (converter, r"(?m)^ {16}(entity.*\(\))"),
    ):
        text = shop.read(path)
        found = re.findall(pattern, text)
        moved = iter([found[-1], *found[:-1]])
        shop.write(path, re.sub(pattern, lambda m, it=moved: m[0].replace(m[1], next(it)), text))
    shop.sql("ALTER TABLE category ADD COLUMN slug TEXT")
    shop.run("generate")
    components = re.findall(r"(?m)^ {8}\w+ (\w+)", shop.read(response))
    arguments = re.findall(r"(?m)^ {16}entity.get(\w+)", shop.read(converter))
    assert "slug" in components
    assert [name.lower() for name in components] == [name.lower() for name in arguments]
