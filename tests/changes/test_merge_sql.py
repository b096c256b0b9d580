"""Both sides change a list in a statement's SQL. The generator has an entry to a line."""

from itertools import product

import pytest

from dbjavagenix_tui.changes.merge.files import merge

SET = 'SET\n"a" = #{a},\n"b" = #{b}%s\nWHERE id = 1'
NEW_SET = ',\n"c" = #{c}'
FILTER = '<where>\n<if test="a">AND "a"</if>\n%s</where>'
INSERT = '<trim>\n"a",\n%s</trim>\n<trim>\n#{a},\n%s</trim>'


def merged(*statements):
    texts = (f'<mapper>\n<update id="x">\n{sql}\n</update>\n</mapper>\n' for sql in statements)
    return merge("A.xml", *texts)


@pytest.mark.parametrize(
    ("base", "mine", "new", "expected"),
    [
        (SET % "", SET % ",\nat = now()", SET % NEW_SET, SET % f"{NEW_SET},\nat = now()"),
        (FILTER % "", FILTER % "AND x\n", FILTER % "<if/>\n", FILTER % "<if/>\nAND x\n"),
        (
            INSERT % ("", ""),
            INSERT % ("owner,\n", "'me',\n"),
            INSERT % ('"c",\n', "#{c},\n"),
            INSERT % ('"c",\nowner,\n', "#{c},\n'me',\n"),
        ),
    ],
    ids=["assignment", "condition", "column and value"],
)
def test_both_add_an_entry_and_the_users_comes_last(base, mine, new, expected):
    assert merged(base, mine, new) == merged(expected, expected, expected)


@pytest.mark.parametrize(
    ("old", "mine"),
    [
        ("#{b}", "COALESCE(#{b}, 0)"),
        ("#{b}", "lower(#{b})"),
        ("= #{b}", "= b + #{b}"),
        (',\n"b" = #{b}', ""),
    ],
)
def test_the_last_entry_may_change_while_another_is_added_after_it(old, mine):
    expected = (SET % NEW_SET).replace(old, mine)
    result = merged(SET % "", (SET % "").replace(old, mine), SET % NEW_SET)
    assert result == merged(expected, expected, expected)


@pytest.mark.parametrize(
    ("base", "mine", "new"),
    [
        (SET % "", SET % "\n+ 1", SET % NEW_SET),
        (SET % "", SET % ",\nc = 0", SET % NEW_SET),
        ("(\n#{a}\n)", "(\nlower(#{a})\n)", "(\n#{a},\n#{c}\n)"),
    ],
    ids=["continues the entry", "the same column", "either bracket could be the user's"],
)
def test_where_the_order_is_unclear_it_is_a_conflict(base, mine, new):
    assert merged(base, mine, new).conflict


def insert(place, *added):
    names = [*"abcde"[:place], *added, *"abcde"[place:]]
    columns = "".join(f'"{name}",\n' for name in names)
    values = "".join(f"#{{{name}}},\n" for name in names)
    return f"INSERT INTO t\n<trim>\n{columns}</trim>\n<trim>\n{values}</trim>"


@pytest.mark.parametrize("edit", ["now()", "lower(%s)", "%s + 1", "1 + %s"])
def test_columns_and_values_stay_in_step_where_the_user_also_changed_a_value(edit):
    for place, (index, name) in product(range(6), enumerate("abcde")):
        value = f"#{{{name}}}"
        mine, expected = (
            insert(place, *added).replace(value, edit.replace("%s", value)) for added in ("m", "nm")
        )
        result = merged(insert(place), mine, insert(place, "n"))
        if result.conflict:
            assert index in (place - 1, place), "only a value beside the new ones may conflict"
        else:
            assert result == merged(expected, expected, expected)
