"""The Python API, as docs/python-api.md describes it."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import dbjavagenix_tui
from dbjavagenix_tui import UserError, check, make_plan, open_project, read_schema, resolve, write
from tests.shop import JAVA
from tests.situations import (
    MEMO,
    MEMO_CONTROLLER,
    in_merge,
    outside_git,
    resolved_by_the_command,
    with_question,
)
from tests.test_docs import blocks, page

PAGE = page("python-api.md")
PRODUCT = f"{JAVA}/entity/Product.java"


def planned(shop, *tables, **flags):
    project = open_project(shop.root)
    return make_plan(project, read_schema(project), tables, **flags)


def python(*arguments, cwd=None):
    return subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)


def test_the_example_writes_and_undoes(shop):
    before = shop.snapshot()
    done = python("-W", "error", "-c", blocks(PAGE, "python")[0], cwd=shop.root)
    assert (done.returncode, done.stderr) == (0, "")
    assert f"new {PRODUCT}" in done.stdout
    assert f"Created {done.stdout.count('new ')} files." in done.stdout
    assert {k: v for k, v in shop.snapshot().items() if v} == {k: v for k, v in before.items() if v}


def test_the_page_names_all_that_is_exported():
    for name in dbjavagenix_tui.__all__:
        assert f"| `{getattr(dbjavagenix_tui, name).__name__}" in PAGE


def test_importing_the_package_loads_only_the_import_hook():
    code = "import sys; old = {*sys.modules}; import dbjavagenix_tui; print(*{*sys.modules} - old)"
    loaded = python("-c", code).stdout.split()
    others = [name for name in loaded if name.split(".")[0] not in sys.stdlib_module_names]
    assert others == ["dbjavagenix_tui"]


def test_it_plans_and_writes_what_generate_does(shop):
    plan = planned(shop, all_tables=True, flavor="jpa", fix_build=True)
    report = shop.json("generate", "--all", "--flavor", "jpa", "--fix-build", "--dry-run")
    assert {f.path: f.status for f in plan.files} == {
        f["path"]: f["status"] for f in report["files"]
    }
    assert plan.skipped == {each["name"]: each["reason"] for each in report["skipped"]}
    write(plan)
    assert all(shop.read(file.path) == file.text for file in plan.files)
    shop.run("check")


def test_one_project_serves_several_writes(shop):
    project = open_project(str(shop.root))
    schema = read_schema(project)
    for table in ("product", "orders"):
        assert write(make_plan(project, schema, table)).created
    assert {file.status for file in make_plan(project, schema).files} == {"unchanged"}


def test_an_invalid_project_is_not_written(shop):
    earlier = planned(shop, "product")
    shop.replace("pom.xml", "starter-validation", "starter-json")
    before, later = shop.snapshot(), planned(shop, "product")
    assert later.errors
    for plan in (earlier, later):
        with pytest.raises(UserError, match="validation"):
            write(plan)
    assert shop.snapshot() == before
    assert "pom.xml" in write(planned(shop, "product", fix_build=True)).updated


def test_orphans_and_conflicts_are_kept_unless_asked(shop):
    order = f"{JAVA}/entity/Order.java"
    write(planned(shop, "orders", "product"))
    shop.replace(order, "private String note;", "private Object note;")
    shop.sql("ALTER TABLE orders DROP note; ALTER TABLE orders ADD note INT; DROP TABLE product")
    plan = planned(shop)
    statuses = {file.path: file.status for file in plan.files if not file.pending}
    assert (statuses[order], statuses[PRODUCT]) == ("conflict", "orphan")
    assert not write(plan).removed
    assert "Object note" in shop.read(order)
    with pytest.raises(UserError, match="excludes"):
        planned(shop, keep_mine=True, take_generated=True)
    assert PRODUCT in write(planned(shop, prune=True, take_generated=True)).removed
    assert "Object note" not in shop.read(order)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_connection_stays_open(shop):
    plan = planned(shop, "product")
    opened = []
    for link in Path("/proc/self/fd").iterdir():
        with suppress(OSError):
            opened.append(os.readlink(link))
    assert plan.files
    assert str(shop.root / "demo.db") not in opened


@pytest.mark.parametrize(("answer", "has_endpoints"), [("accept", False), ("decline", True)])
def test_a_question_holds_back_its_files_until_it_is_answered(shop, answer, has_endpoints):
    plan = planned(with_question(shop), "a_memo", "category")
    [question] = [each for each in plan.suggestions if each.required]
    assert {(f.table, f.held_by) for f in plan.files if f.held_by} == {("a_memo", question.id)}
    assert plan.needs_attention
    assert f"{JAVA}/entity/Category.java" in write(plan).created
    assert not (shop.root / MEMO).exists()
    plan = planned(shop, **{answer: question.id})
    assert not plan.needs_attention
    assert MEMO in write(plan).created
    assert (shop.root / MEMO_CONTROLLER).exists() == has_endpoints
    shop.run("check")


def test_check_says_what_is_out_of_step(shop):
    write(planned(shop, "product"))
    project = open_project(shop.root)
    assert check(project, read_schema(project)).passed
    shop.sql("ALTER TABLE product ADD weight INT")
    found = check(project, read_schema(project))
    assert not found.passed
    assert found.drift[0].startswith("product: column weight added")
    write(found.plan)
    shop.run("check")


@pytest.mark.parametrize("clash", [False, True])
def test_resolve_writes_what_the_command_does(shop, clash):
    expected = resolved_by_the_command(in_merge(shop, clash), expect=int(clash))
    project = open_project(shop.root)
    plan = resolve(project, read_schema(project))
    assert (plan.unresolved, plan.needs_attention) == ((PRODUCT,) * clash, clash)
    write(plan)
    assert outside_git(shop) == expected
