"""Preview asks whether a column or a table was renamed."""

from tests.shop import JAVA
from tests.situations import RESPONSE, VIEW, with_lookalike
from tests.ui.driving import using

ORDER = f"{JAVA}/entity/Order.java"


async def test_yes_carries_an_edit_and_no_leaves_a_drop_and_an_add(written):
    written.replace(ORDER, "private String note;", "@Deprecated private String note;")
    written.sql(
        "ALTER TABLE orders RENAME note TO remark; ALTER TABLE orders RENAME status TO state"
    )
    async with using(written.root) as user:
        await user.press("enter")
        assert "Was orders.status renamed to state?" in user.text
        await user.press("n")
        assert "Was orders.note renamed to remark?" in user.text
        await user.press("n")
        assert "conflict" in user.text
        await user.press("r", "n", "y")
        assert "Was orders" not in user.text
        await user.press("enter", "enter")
    assert "@Deprecated private String remark;" in written.read(ORDER)
    written.run("check")


async def test_a_renamed_table_takes_the_place_of_the_old_one(written):
    written.replace(ORDER, "private String note;", "@Deprecated private String note;")
    written.sql("ALTER TABLE orders RENAME TO purchase")
    async with using(written.root) as user:
        await user.press("enter")
        assert "Was the table orders renamed to purchase?" in user.text
        await user.press("y", "enter", "enter")
    assert "@Deprecated private String note;" in written.read(f"{JAVA}/entity/Purchase.java")
    assert [table["name"] for table in written.json("check")["tables"]] == ["product", "purchase"]


async def test_f_follows_a_file_to_its_lookalike(shop):
    async with using(with_lookalike(shop).root) as user:
        await user.press("enter")
        assert "ProductView.java may be that file. If so, press f." in user.prose
        await user.press("f")
        assert "Which file is ProductResponse.java now?" in user.text
        await user.press("enter", "enter", "enter")
    assert "weight" in shop.read(VIEW)
    assert not (shop.root / RESPONSE).exists()
    shop.run("check")


async def test_a_moved_controller_does_not_clash_with_itself_in_context(shop):
    shop.run("generate", "--all")
    old = f"{JAVA}/controller/ProductController.java"
    shop.write(
        f"{JAVA}/controller/Goods.java", shop.read(old).replace("ProductController", "Goods")
    )
    (shop.root / old).unlink()
    async with using(shop.root) as user:
        await user.press("enter", "3")
        assert "Validated the project" in user.text
        assert "same route" not in user.prose
