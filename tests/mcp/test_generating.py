"""Previews, the write that follows them, and the limits on where it may go."""

import pytest

from tests.databases import PASSWORD
from tests.mcp.agent import RBAC, files_in, in_process, make_project

ENTITY = "src/main/java/com/acme/shop/entity/SysUser.java"


async def on(agent, database, table_name="sys_user"):
    return {"connection_id": await agent.connect(database), "table_name": table_name}


async def test_three_calls_connect_preview_and_write(project):
    async with in_process(project, "progressive") as agent:
        connection = (await agent.call("db_connect_test"))["connection_id"]
        done = await agent.generate(connection_id=connection, table_name="sys_*")
    assert len(done["tables"]) == 3
    assert ENTITY in done["written"]
    assert all((project / path).is_file() for path in done["written"])


async def test_a_migration_is_seen_without_reconnecting_and_hand_edits_stay(project, database):
    async with in_process(project) as agent:
        table = await on(agent, database)
        context = await agent.call("codegen_build_context", **table)
        await agent.generate(**table)
        assert "nothing to write" in (await agent.call("db_codegen_generate", **table))["note"]
        entity = project / ENTITY
        entity.write_text("// Mine.\n" + entity.read_text())
        database.execute("ALTER TABLE sys_user ADD COLUMN nick_name VARCHAR(20)")
        [file] = (await agent.call("codegen_render_entity", **context))["files"]
        assert "nickName" in file["code"]
        plan = await agent.call("db_codegen_generate", **table, diff=True)
        assert "+    private String nickName;" in "".join(plan["diffs"])
        await agent.call("db_codegen_generate", **table, confirm=plan["plan_id"])
    assert entity.read_text() == "// Mine.\n" + file["code"]


@pytest.mark.parametrize("change", ["database", "file", "recipe", "argument", "written"])
async def test_a_stale_plan_writes_nothing(project, database, change):
    async with in_process(project) as agent:
        table = await on(agent, database)
        plan = await agent.call("db_codegen_generate", **table)
        if change == "database":
            database.execute("ALTER TABLE sys_user ADD COLUMN nick_name VARCHAR(20)")
        elif change == "file":
            (project / ENTITY).parent.mkdir()
            (project / ENTITY).write_text("package com.acme.shop.entity; class SysUser {}\n")
        elif change == "recipe":
            with (project / "dbjavagenix.toml").open("a") as recipe:
                recipe.write("# Mine.\n")
        elif change == "argument":
            table["author"] = "Ada"
        else:
            await agent.generate(**table)
        before = files_in(project)
        assert "stale" in await agent.refused(
            "db_codegen_generate", **table, confirm=plan["plan_id"]
        )
    assert files_in(project) == before


@pytest.mark.parametrize(
    ("category", "mark"),
    [
        ("Default", "@Mapper"),
        ("MybatisPlus", "BaseMapper"),
        ("mybatisplus-mixed", "BaseMapper"),
        ("sb35-java21", "JpaRepository"),
    ],
)
async def test_an_edited_context_is_written_as_it_was_rendered(project, database, category, mark):
    async with in_process(project) as agent:
        table = await on(agent, database)
        built = await agent.call("codegen_build_context", **table, template_category=category)
        context = built["context"] | {"className": "Account", "package": "com.acme.shop.staff"}
        files = []
        for layer in ("entity", "dao", "mapper", "controller"):
            files += (await agent.call(f"codegen_render_{layer}", context=context))["files"]
        await agent.generate(**table, context=context, fix_build=True)
        again = await agent.call("db_codegen_generate", **table)
    assert files[0]["file_path"] == "src/main/java/com/acme/shop/staff/entity/Account.java"
    assert mark in files[1]["code"]
    assert [(project / f["file_path"]).read_text() for f in files] == [f["code"] for f in files]
    assert {file["status"] for file in again["files"]} == {"unchanged"}


async def test_class_name_is_the_name_that_the_recipes_patterns_wrap(project, database):
    with (project / "dbjavagenix.toml").open("a") as recipe:
        recipe.write('\n[options.class_names]\nentity = "{name}Entity"\n')
    async with in_process(project) as agent:
        context = (await agent.call("codegen_build_context", **await on(agent, database)))[
            "context"
        ]
        assert context["className"] == "SysUser"
        reply = await agent.call("codegen_render_entity", context=context | {"className": "Staff"})
    assert reply["files"][0]["file_path"].endswith("/StaffEntity.java")


@pytest.mark.parametrize(
    "edit",
    [
        {"className": "../../../../../../../Evil"},
        {"className": "A { static { System.exit(1); } } class B"},
        {"className": "class"},
        {"package": "../../../.."},
        {"package": "a; import b"},
        {"file_path": "/tmp/Evil.java"},
    ],
)
async def test_an_edit_that_is_no_name_is_refused(tmp_path, project, database, edit):
    before = files_in(tmp_path)
    (tmp_path / "empty").mkdir()
    for root, tools in (
        (project, ["codegen_render_entity", "db_codegen_generate"]),
        (tmp_path / "empty", ["codegen_render_entity"]),
    ):
        async with in_process(root) as agent:
            table = await on(agent, database)
            context = (await agent.call("codegen_build_context", **table))["context"] | edit
            for tool, arguments in zip(tools, [{}, table], strict=False):
                assert await agent.refused(tool, **arguments, context=context)
    assert files_in(tmp_path) == before


async def test_code_can_be_previewed_without_a_project(tmp_path, database):
    async with in_process(tmp_path) as agent:
        table = await on(agent, database)
        context = await agent.call("codegen_build_context", **table, package_name="org.x")
        [file] = (await agent.call("codegen_render_entity", **context))["files"]
        assert "project_path" in await agent.refused("db_codegen_generate", **table)
        assert not (await agent.call("springboot_validate_project"))["validation_passed"]
    assert file["code"].startswith("package org.x.entity;")


@pytest.mark.parametrize("way", ["absolute", "dots", "link", "root above"])
async def test_nothing_is_written_outside_the_servers_folder(tmp_path, project, database, way):
    async with in_process(project) as agent:
        await agent.generate(**await on(agent, database, "sys_role"))
    start = project / "src" if way == "root above" else tmp_path / "start"
    start.mkdir(exist_ok=True)
    (start / "link").symlink_to(project)
    path = {"absolute": str(project), "dots": "../shop", "link": "link", "root above": "."}[way]
    before = files_in(project)
    async with in_process(start) as agent:
        table = await on(agent, database)
        for tool, arguments in (("db_codegen_generate", table), ("codegen_undo", {})):
            assert "writes only below" in await agent.refused(tool, **arguments, project_path=path)
        assert await agent.call("codegen_build_context", **table, project_path=path)
    assert files_in(project) == before


async def test_a_linked_source_folder_leads_nowhere_outside(tmp_path, project, database):
    (tmp_path / "outside").mkdir()
    (project / ENTITY).parent.symlink_to(tmp_path / "outside")
    async with in_process(project) as agent:
        assert "outside" in await agent.refused("db_codegen_generate", **await on(agent, database))
    assert files_in(tmp_path / "outside") == {}


async def test_a_project_below_the_servers_folder_can_be_written(tmp_path, project, database):
    async with in_process(tmp_path) as agent:
        await agent.generate(**await on(agent, database), project_path="shop")
    assert (project / ENTITY).is_file()


async def test_only_undo_recovers_an_interrupted_write(project, database):
    leftover = project / ".dbjavagenix/local/open/0"
    leftover.parent.mkdir(parents=True)
    leftover.write_text("half")
    async with in_process(project) as agent:
        table = await on(agent, database)
        assert "half written" in await agent.refused("codegen_build_context", **table)
        await agent.call("springboot_validate_project")
        await agent.call(
            "db_table_describe", connection_id=table["connection_id"], table="sys_user"
        )
        assert "codegen_undo" in await agent.refused("db_codegen_generate", **table)
        assert leftover.exists()
        await agent.call("codegen_undo")
        assert await agent.call("codegen_build_context", **table)


async def test_missing_libraries_stop_the_write_until_fix_build(project, database):
    before = files_in(project)
    async with in_process(project) as agent:
        jpa = {"template_category": "jpa"}
        check = await agent.call("springboot_validate_project", **jpa)
        assert not check["validation_passed"]
        assert "fix_build" in check["findings"][0]["fix"]
        lenient = await agent.call("springboot_validate_project", **jpa, check_dependencies=False)
        assert lenient["validation_passed"]
        table = await on(agent, database) | jpa
        plan = await agent.call("db_codegen_generate", **table)
        assert "until the errors" in plan["note"]
        said = await agent.refused("db_codegen_generate", **table, confirm=plan["plan_id"])
        assert "failed validation" in said
        assert files_in(project) == before
        assert "pom.xml" in (await agent.generate(**table, fix_build=True))["written"]


async def test_hand_written_files_and_orphans_are_kept(project, database):
    mine = "package com.acme.shop.entity;\n\npublic class SysUser {}\n"
    database.execute("CREATE TABLE note (id INTEGER PRIMARY KEY, body TEXT)")
    async with in_process(project) as agent:
        await agent.generate(**await on(agent, database, "note"))
        database.execute("DROP TABLE note")
        (project / ENTITY).write_text(mine)
        done = await agent.generate(**await on(agent, database, RBAC))
    assert "1 foreign" in done["note"]
    assert "orphan" in done["note"]
    assert (project / ENTITY).read_text() == mine
    assert (project / ENTITY).with_name("Note.java").exists()
    assert (project / ENTITY).with_name("SysRole.java").exists()


async def test_a_conflict_is_explained_and_left_alone(project, database):
    async with in_process(project) as agent:
        table = await on(agent, database)
        await agent.generate(**table)
        mine = (project / ENTITY).read_text().replace("String email;", 'String email = "";')
        (project / ENTITY).write_text(mine)
        database.execute("ALTER TABLE sys_user DROP COLUMN email")
        done = await agent.generate(**table)
    [file] = [each for each in done["files"] if each["path"] == ENTITY]
    assert (file["status"], bool(file["reason"])) == ("conflict", True)
    assert "1 conflict" in done["note"]
    assert (project / ENTITY).read_text() == mine


async def test_a_long_plan_is_cut_but_keeps_what_needs_a_look(tmp_path, make_database):
    sql = "".join(f"CREATE TABLE t{n:02} (id INTEGER PRIMARY KEY, a TEXT);" for n in range(30))
    database = make_database("sqlite", sql)
    project = make_project(tmp_path / "shop", database)
    foreign = (project / ENTITY).with_name("T29.java")
    foreign.parent.mkdir()
    foreign.write_text("package com.acme.shop.entity; class T29 {}\n")
    async with in_process(project) as agent:
        plan = await agent.call("db_codegen_generate", **await on(agent, database, "*"))
    assert plan["files"][0]["status"] == "foreign"
    assert len(plan["files"]) == 200
    assert sum(plan["totals"].values()) == 200 + plan["omitted"]["files"]


async def test_configuration_is_read_by_profile_with_secrets_masked(project):
    (project / "src/main/resources/application-dev.properties").write_text(
        f"server.port=81\nspring.datasource.password={PASSWORD}\n"
    )
    async with in_process(project) as agent:
        dev = await agent.call("springboot_read_config", active_profile="dev")
        base = await agent.call(
            "springboot_read_config", active_profile="dev", include_profiles=False
        )
        only = await agent.call(
            "springboot_read_config", include_profiles=["dev"], merge_strategy="profile_only"
        )
    assert dev["profiles_available"] == ["dev"]
    assert only["effective"] == {"server.port": "81", "spring.datasource.password": "***"}
    assert dev["effective"] == base["effective"] | only["effective"] != base["effective"]


async def test_undo_after_a_killed_write_leaves_the_write_before_it(project, database):
    async with in_process(project) as agent:
        table = await on(agent, database)
        await agent.generate(**table)
        before = files_in(project)
        (project / ".dbjavagenix/local/open").mkdir()
        assert "half written" in await agent.refused("db_codegen_generate", **table)
        assert "rolled back" in (await agent.call("codegen_undo"))["note"]
        assert files_in(project) == before


async def test_advice_about_a_module_names_no_flag(project):
    (project / "dbjavagenix.toml").write_text('module = "gone"\n')
    async with in_process(project) as agent:
        said = str(await agent.refused("springboot_validate_project"))
    assert "Remove the key module from the recipe" in said
