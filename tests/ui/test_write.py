"""Write: validation, failures, undo and the project's own build."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from dbjavagenix_tui.ui.write import screen as write
from tests.processes import bound_by_permissions
from tests.shop import JAVA
from tests.ui.driving import FIRST_RUN, using

ONE_TABLE = ("enter", "space", "4", "enter")


async def test_undo_restores_every_byte_and_keeps_the_choices(shop):
    before = shop.snapshot()
    async with using(shop.root) as user:
        await user.press("enter", "space", "enter")
        await user.move_to("Lombok")
        await user.press("space", "enter", "enter", "enter")
        assert "lombok" in shop.read("pom.xml")
        await user.press("u")
        assert "Undid the last write" in user.text
        assert {k: v for k, v in shop.snapshot().items() if v} == {
            k: v for k, v in before.items() if v
        }
        await user.press("backspace", "enter", "enter")
    assert "lombok" in shop.read(f"{JAVA}/entity/Category.java")


async def test_undo_refuses_to_discard_a_later_edit(written):
    written.replace(f"{JAVA}/entity/Order.java", "public class", "// mine\npublic class")
    before = written.snapshot()
    async with using(written.root) as user:
        await user.press("enter", "enter", "enter")
        assert "There is nothing to write" in user.text
        await user.press("u")
        assert "Cannot undo" in user.prose
    assert written.snapshot() == before


async def test_a_project_that_fails_validation_is_not_written(shop):
    shop.replace("pom.xml", "starter-validation", "starter-json")
    before = shop.snapshot()
    async with using(shop.root) as user:
        await user.press(*ONE_TABLE[:-1])
        await user.move_to("pom.xml")
        await user.press("space", "enter", "enter")
        assert "failed validation" in user.prose
        assert "Tick pom.xml in Preview" in user.prose
    assert shop.snapshot() == before


async def test_a_file_changed_since_preview_stops_the_write(shop):
    async with using(shop.root) as user:
        await user.press(*ONE_TABLE)
        shop.add_class("entity", "Category", "public class")
        before = shop.snapshot()
        await user.press("enter")
        assert "has changed since the preview" in user.prose
        await user.press("enter", "backspace")
        assert "foreign" in user.cursor_line
    assert shop.snapshot() == before


@pytest.mark.parametrize("key", ["ctrl+c", "q"])
async def test_a_write_shows_progress_and_is_rolled_back_if_stopped(shop, monkeypatch, key):
    write_draft, halfway, go_on = write.write_draft, threading.Event(), threading.Event()

    def held(draft, progress):
        def pause(done, total):
            progress(done, total)
            if done > total // 2:
                halfway.set()
                go_on.wait()

        return write_draft(draft, pause)

    monkeypatch.setattr(write, "write_draft", held)
    before = {path: data for path, data in shop.snapshot().items() if data}
    async with using(shop.root) as user:
        await user.press(*ONE_TABLE)
        user.send("enter")
        while not (halfway.is_set() and "━" in user.lines[-2]):
            await user.drawn()
        user.send(key)
        await user.drawn()
        assert not user.app._exit
        go_on.set()
        await user.idle()
        assert user.app._exit if key == "q" else "Cancelled" in user.prose
    assert {path: data for path, data in shop.snapshot().items() if data} == before


def test_a_read_only_folder(shop):
    code = (
        "import asyncio, pathlib, sys\n"
        "from tests.ui.driving import FIRST_RUN, using\n"
        "async def main():\n"
        "    async with using(pathlib.Path(sys.argv[1])) as user:\n"
        f"        await user.press(*{ONE_TABLE}, 'enter')\n"
        "        return user.prose\n"
        "print(asyncio.run(main()))\n"
    )
    command = bound_by_permissions(sys.executable, "-c", code, str(shop.root))
    before = shop.snapshot()
    (shop.root / "src/main/resources").chmod(0o555)
    said = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    assert "Permission denied" in said
    assert shop.snapshot() == before


async def test_the_build_runs_only_on_b_and_lists_errors_by_file_and_line(shop):
    error = f"[ERROR] {shop.root}/{JAVA}/entity/Category.java:[12,5] cannot find [/] symbol"
    shop.write("mvnw", f"touch ran; echo '[INFO] Building'; echo '{error}'; exit 1")
    async with using(shop.root) as user:
        await user.press(*ONE_TABLE, "b", "enter")
        assert not (shop.root / "ran").exists()
        await user.press("b")
        assert "[INFO] Building" in user.text
        assert f"{JAVA}/entity/Category.java:12 cannot find [/] symbol" in user.prose
        shop.write("mvnw", "echo fine")
        await user.press("b")
        assert "It compiles" in user.text
        assert "does not compile" not in user.text


@pytest.mark.parametrize("key", ["ctrl+c", "q"])
async def test_a_build_streams_its_output_and_is_stopped(written, key):
    written.write("mvnw", "echo $$ > pid; echo started; exec sleep 600")
    async with using(written.root) as user:
        await user.press("enter", "enter")
        user.send("b")
        while "started" not in user.text:
            await user.drawn()
        user.send("2")
        await user.drawn()
        assert user.step == "Write"
        await user.press(key)
        assert user.app._exit if key == "q" else "was cancelled" in user.text
    with pytest.raises(ProcessLookupError):
        os.kill(int(written.read("pid")), 0)


async def test_files_held_back_by_an_edited_orphan_are_counted_alone(written):
    written.replace(f"{JAVA}/entity/Product.java", "public class", "// mine\npublic class")
    written.sql("DROP TABLE product")
    async with using(written.root) as user:
        await user.press("enter", "enter")
        assert "! 9 files held back. See Preview." in user.text
        assert "Start it" not in user.prose


async def test_a_write_that_leaves_a_foreign_file_does_not_say_to_start(shop):
    shop.add_class("entity", "Product", "public class")
    async with using(shop.root) as user:
        await user.press(*FIRST_RUN)
        assert (shop.root / JAVA / "entity/SysUser.java").exists()
        for said in (user.prose, " ".join(user.session.summary)):
            assert "1 file left unsettled" in said
            assert "no authentication" in said
            assert "spring-boot:run" not in said


async def test_with_nothing_to_write_but_a_conflict_it_does_not_say_to_start(conflicted):
    conflicted.run("generate", expect=1)
    async with using(conflicted.root) as user:
        await user.press("enter", "enter")
        assert "There is nothing to write" in user.text
        assert "spring-boot:run" not in user.prose
