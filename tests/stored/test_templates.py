"""Ejected templates: their stamp, and what becomes of the copies that format 1 has."""

from difflib import SequenceMatcher

import pytest

from dbjavagenix_tui.codegen.output.template_sources import builtin_templates, ejected, stamp_of
from tests.shop import JAVA
from tests.stored.projects import archived, unpacked

FOLDER = ".dbjavagenix/templates"
CONTROLLER = "common/controller.java.j2"


@pytest.fixture
def old(tmp_path):
    return unpacked("suggested-mybatis", tmp_path / "shop")


def warnings(shop, command="generate"):
    messages = (each["message"] for each in shop.json(command)["findings"])
    return [each for each in messages if FOLDER in each]


def with_a_comment(copy, builtin):
    """In the middle of the longest part that has not changed."""
    lines = copy.splitlines(keepends=True)
    part = SequenceMatcher(None, lines, builtin.splitlines(keepends=True)).find_longest_match()
    lines.insert(part.a + part.size // 2, "{# Ours. #}\n")
    return "".join(lines)


def test_a_stamp_changes_no_output_and_gets_no_warning(shop):
    shop.run("generate", "--tables", "orders,product")
    shop.run("templates", "eject")
    assert stamp_of(shop.read(f"{FOLDER}/{CONTROLLER}"))[0] == CONTROLLER
    assert shop.statuses("check") == {}
    assert warnings(shop, "doctor") == []


def test_a_copy_is_warned_of_once_the_built_in_one_has_changed(shop):
    shop.run("templates", "eject", CONTROLLER)
    _, version = stamp_of(ejected(CONTROLLER))
    shop.replace(f"{FOLDER}/{CONTROLLER}", version, "0123abcd")
    [warning] = warnings(shop, "doctor")
    assert f"copy of the built-in {CONTROLLER}, which has changed" in warning
    assert f"put the version {version} in its first line" in shop.run("doctor").stdout


@pytest.mark.parametrize("release", ["first", "second"])
def test_an_unedited_copy_becomes_todays(old, release):
    copies = archived(f"{release}-templates")
    for name, text in copies.items():
        old.write(f"{FOLDER}/{name}", text.replace("\n", "\r\n"))
    assert warnings(old) == []
    names = copies.keys() & builtin_templates().keys()
    assert {name: old.read(f"{FOLDER}/{name}") for name in names} == {n: ejected(n) for n in names}


@pytest.mark.parametrize("release", ["first", "second"])
def test_an_edited_copy_becomes_todays_with_its_edits(old, release):
    copies = archived(f"{release}-templates")
    names = sorted(copies.keys() & builtin_templates().keys())
    for name in names:
        old.write(f"{FOLDER}/{name}", with_a_comment(copies[name], builtin_templates()[name]))
    assert warnings(old) == []
    for name in names:
        assert old.read(f"{FOLDER}/{name}").replace("{# Ours. #}\n", "", 1) == ejected(name)
        assert "{# Ours. #}" in old.read(f"{FOLDER}/{name}")


@pytest.mark.parametrize(
    ("release", "name", "edit"),
    [
        ("first", CONTROLLER, ("@GetMapping\n", '@GetMapping("/all")\n')),
        ("second", CONTROLLER, (".prepare(binder", ".prepare(our(binder)")),
        ("second", "common/service_impl.java.j2", ("if part.deletable", "if part.deletable and 1")),
    ],
)
def test_an_edit_of_lines_that_have_changed_since_is_refused(old, release, name, edit):
    old.write(f"{FOLDER}/{name}", archived(f"{release}-templates")[name])
    old.replace(f"{FOLDER}/{name}", *edit)
    before = old.snapshot()
    said = old.run("generate", expect=1).stderr
    assert f"your edits of {name} in {FOLDER} do not fit" in said
    assert f"templates eject {name}" in said
    assert old.snapshot() == before
    (old.root / FOLDER / name).unlink()
    old.run("templates", "eject", name)
    assert warnings(old) == []


def test_only_the_code_of_an_own_template_gets_the_constants(old):
    names = "extended_api, entity.api, entity.is_extended, options.repeated_filters"
    names += ", options.relations, platform.old_templates"
    text = "extended_api {{ 'entity.api }}' }} {% raw %}{{ entity.api }}{% endraw %} "
    old.write(f"{FOLDER}/note.txt", f"{text}{{{{ [{names}] }}}}\n")
    extra = '[[templates]]\ntemplate = "note.txt"\npath = "{{ entity.name }}.txt"\n'
    old.write("dbjavagenix.toml", f"{old.read('dbjavagenix.toml')}\n{extra}")
    old.run("generate")
    said = "extended_api entity.api }} {{ entity.api }} [True, 2, True, True, False, []]\n"
    assert old.read("Order.txt") == said
    assert stamp_of(old.read(f"{FOLDER}/note.txt")) is None


def test_no_copy_brings_back_the_deleting_of_children(old):
    name = "common/service_impl.java.j2"
    old.write(f"{FOLDER}/{name}", "{# Ours. #}\n" + archived("second-templates")[name])
    old.run("generate")
    service = old.read(f"{JAVA}/service/impl/OrderServiceImpl.java")
    delete = service.partition("public void delete(")[2].partition("\n    }\n")[0]
    assert "throw ConflictException.inUse" in delete
    assert "orderLineService.delete" not in delete


def test_an_own_template_that_deletes_children_is_refused(old):
    name = "common/service_impl.java.j2"
    loop = "{% for part in related.lists if part.deletable %}{% endfor %}"
    block = f"{{% block members %}}{loop}{{% endblock %}}"
    old.write(f"{FOLDER}/{name}", f'{{% extends "builtin/{name}" %}}{block}')
    assert name in old.run("generate", expect=1).stderr
