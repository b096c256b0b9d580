"""Tables: ticking, filtering, the detail pane and the export."""

from textual import events

from tests.ui.driving import using

SYS = {"sys_role", "sys_user", "sys_user_role"}


def shown(user):
    return [table.id for table in user.app.screen.list.rows]


async def test_the_filter_takes_words_and_globs_as_they_are_typed(shop):
    async with using(shop.root) as user:
        await user.press("enter", "/")
        await user.type("ROLE")
        assert shown(user) == ["sys_role", "sys_user_role"]
        assert "class SysRole at" in user.text
        await user.type(" user")
        assert "class SysUserRole at" in user.text
        assert shown(user) == ["sys_user_role"]
        await user.press("escape")
        assert len(shown(user)) == 8
        assert "sys_user_role" in user.cursor_line
        await user.find("*r")
        assert shown(user) == ["sys_user"]
        await user.find("[")
        assert "Nothing matches" in user.text
        await user.press("space", "a", "p", "e", "v", "v", "backspace")
        assert (user.step, len(shown(user)), user.session.ticked) == ("Tables", 8, set())


async def test_lines_pasted_into_the_filter_are_words(shop):
    async with using(shop.root) as user:
        await user.press("enter", "/")
        user.app.post_message(events.Paste("role\r\nuser\n"))
        await user.idle()
        assert shown(user) == ["sys_user_role"]


async def test_a_long_schema_leaves_room_for_the_tables_name(shop, make_database):
    schema = "a_schema_whose_name_fills_the_whole_of_the_list"
    sql = f"CREATE SCHEMA {schema}; CREATE TABLE {schema}.deal (id int PRIMARY KEY)"
    async with using(shop.root, (200, 24), url=make_database("postgresql", sql).url) as user:
        await user.press("enter")
        assert f"{schema}.deal" in user.lines[-3]
        assert ".deal" in user.cursor_line


async def test_an_error_is_not_shown_above_an_earlier_success(shop):
    async with using(shop.root) as user:
        await user.press("enter")
        assert "Read 8 tables" in user.text
        (shop.root / "demo.db").unlink()
        await user.press("r")
        assert "does not exist" in user.prose
        assert "Read 8 tables" not in user.text


async def test_the_filter_finds_comments(shop, make_database):
    sql = "CREATE TABLE a (id int); CREATE TABLE b (id int); COMMENT ON TABLE b IS '用户信息'"
    async with using(shop.root, url=make_database("postgresql", sql).url) as user:
        await user.press("enter")
        await user.find("用户")
        assert shown(user) == ["b"]
        assert "用户信息" in user.cursor_line


async def test_ticking_all_shown_the_rest_a_prefix_and_the_parents(shop):
    async with using(shop.root) as user:
        await user.press("enter", "G", "p")
        assert user.session.ticked == SYS
        await user.press("i")
        assert user.session.ticked == set(shown(user)) - SYS
        await user.press("a", "a")
        assert user.session.ticked == set()
        await user.find("item")
        await user.press("a", "f")
        assert user.session.ticked == {"order_item", "orders", "product", "category", "sys_user"}


async def test_ticking_all_passes_over_a_tools_own_table_and_says_so(shop):
    shop.sql("CREATE TABLE flyway_schema_history (id INTEGER PRIMARY KEY)")
    async with using(shop.root) as user:
        await user.press("enter", "a", "j")
        assert "Passed over 1: flyway_schema_history" in user.text
        assert "Flyway keeps its own records" in user.prose
        assert len(user.session.ticked) == 8
        await user.press("space")
        assert len(user.session.ticked) == 9


async def test_a_list_of_tables_passed_over_is_marked_where_it_is_cut(shop):
    shop.sql("".join(f"CREATE TABLE qrtz_{n} (id INTEGER PRIMARY KEY);" for n in range(20)))
    async with using(shop.root) as user:
        await user.press("enter", "a")
        assert "Passed over 20: qrtz_0, qrtz_1" in user.lines[-2]
        assert user.lines[-2].endswith("… ")


async def test_the_detail_shows_columns_relations_and_masked_rows(shop):
    shop.sql("UPDATE sys_user SET password_hash = 'hunter2', user_name = 'u' || id")
    async with using(shop.root, (140, 30)) as user:
        await user.press("enter")
        await user.find("orders")
        await user.press("space")
        for fact in ("class Order at /api/orders", "Long userId", "orders_by_user"):
            assert fact in user.text
        assert "user_id → sys_user (not ticked)" in user.text
        await user.press("v")
        assert user.text.index("[ ] sys_user") < user.text.index("┃ orders")
        assert user.text.index("┃ orders") < user.text.index("[ ] order_item")
        await user.press("v")
        assert "placed_at" in user.text
        await user.find("sys_user")
        assert "u1" in user.text
        assert "••••••" in user.text
        assert "hunter2" not in user.text


async def test_rows_follow_the_cursor_and_a_column_that_is_made_secret(shop):
    shop.sql("CREATE TABLE aa (id INT PRIMARY KEY, word TEXT); INSERT INTO aa VALUES (1, 'first')")
    async with using(shop.root) as user:
        await user.press("enter", "[", "j")
        assert "Green tea" in user.text
        await user.press("k")
        assert "first" in user.text
        shop.sql("UPDATE aa SET word = 'second'")
        await user.press("r")
        assert "second" in user.text
        await user.press("e", "G", *"llll", "space", "enter")
        assert "second" not in user.text
        assert "••••••" in user.text


async def test_types_are_short_and_no_name_is_cut(shop, make_database):
    long = "when_the_customer_last_confirmed_the_address"
    sql = f"""CREATE TABLE customer (id int PRIMARY KEY, email varchar(200), tags char(2)[],
        last_successful_login_at timestamptz, seen timestamp(3), at timetz(0), {long} date)"""
    async with using(shop.root, (140, 30), url=make_database("postgresql", sql).url) as user:
        await user.press("enter")
        for size in ((140, 30), (80, 30)):
            await user.resize(*size)
            for text in ("varchar(200)", "char(2)[]", "timestamp(3)", "timetz(0)"):
                assert f" {text} " in user.prose
            assert "last_successful_login_at timestamptz" in user.prose
            assert "OffsetDateTime lastSuccessfulLoginAt" in user.prose
        await user.resize(140, 30)
        assert f"{long} date" in user.prose
        assert "email varchar(200) String email" in user.prose
        await user.press("[", "z")
        assert long in user.text


async def test_a_view_that_jpa_skips_says_so_until_it_is_given_a_key(shop):
    shop.write("dbjavagenix.toml", '[options]\nflavor = "jpa"\n')
    async with using(shop.root) as user:
        await user.press("enter", "j")
        assert "It is skipped: JPA needs a key" in user.prose
        await user.press("e", "j", "j", "space", "space", "enter", "enter")
        assert "skipped" not in user.prose


async def test_tables_are_marked_new_changed_or_gone(written):
    async with using(written.root) as user:
        await user.press("enter", "2")
        written.sql("CREATE TABLE tag (id INT); ALTER TABLE orders ADD x INT; DROP TABLE product")
        await user.press("r")
        for table, mark in (("tag", "new"), ("orders", "changed"), ("product", "gone")):
            await user.move_to(table)
            assert mark in user.cursor_line
        await user.press("space")
        assert user.session.ticked == {"orders"}


async def test_the_export_replaces_a_file_only_on_y(shop):
    shop.write("schema.mmd", "mine")
    async with using(shop.root) as user:
        await user.press("enter", "G", "p", "x", "c")
        assert user.app.clipboard.startswith("erDiagram")
        await user.press("x", "enter", "enter", "n")
        assert shop.read("schema.mmd") == "mine"
        await user.press("x")
        await user.type("no/folder.mmd")
        await user.press("enter")
        assert "No such file or directory" in user.prose
        await user.press("escape", "x", "enter", "y")
        assert "Saved the diagram" in user.text
    assert shop.read("schema.mmd") == shop.run("inspect", "--mermaid", "--tables", "sys_*").stdout
