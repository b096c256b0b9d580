"""A question holds back its files, is shown on each screen, and is answered in Context."""

import pytest

from tests.shop import JAVA
from tests.situations import MEMO, MEMO_CONTROLLER, with_question
from tests.ui.driving import using

ASKED = "Generate no endpoints, as nothing separates tenants by tenant_id?"


async def test_without_an_answer_the_other_tables_are_written(shop):
    async with using(with_question(shop).root) as user:
        await user.press("enter", "a", "enter")
        assert f"[?] {ASKED}" in user.cursor_line
        await user.press("enter")
        assert "Press 3 to answer 1 question." in user.lines[-2]
        assert {c.table for c in user.session.draft.plan.changes if c.held_by} == {"a_memo"}
        await user.press("enter")
        assert ASKED in user.prose
        await user.press("enter")
        assert "held back. Press 3 to answer 1 question." in user.prose
    assert (shop.root / JAVA / "entity/Category.java").exists()
    assert not (shop.root / MEMO).exists()


@pytest.mark.parametrize(("key", "has_endpoints"), [("space", False), ("d", True)])
async def test_a_repeat_run_leads_to_the_question(shop, key, has_endpoints):
    with_question(shop).run("generate", "--tables", "a_memo,category", expect=1)
    async with using(shop.root) as user:
        await user.press("enter")
        assert user.step == "Preview"
        assert ASKED in user.prose
        await user.press("3", key)
        assert "[?]" not in user.text
        await user.press("enter", "enter", "enter")
        assert "held back" not in user.prose
    assert (shop.root / MEMO).exists()
    assert (shop.root / MEMO_CONTROLLER).exists() == has_endpoints
    shop.run("check")


@pytest.mark.parametrize("source", ["", 'current_tenant = "org.acme.Tenants.current()"'])
async def test_tenants_are_said_to_be_separate_only_where_the_callers_is_known(shop, source):
    with_question(shop).write(
        "dbjavagenix.toml", f'format = 2\n[options]\ntenant_column = "tenant_id"\n{source}\n'
    )
    async with using(shop.root) as user:
        await user.press("enter", "a", "enter")
        assert ("Each tenant sees its own rows" in user.text) == bool(source)
        assert (ASKED in user.text) != bool(source)
