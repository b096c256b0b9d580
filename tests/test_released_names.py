"""Every public name of version 0.1.0 imports from its old module and takes its old arguments.

released_names.txt lists them under their modules, with `=` after a parameter that has a default.
"""

import ast
import subprocess
import sys
from importlib import import_module
from inspect import Parameter, Signature, signature
from pathlib import Path

import msgspec
import pytest

from dbjavagenix_tui.compat.table import MOVED, RENAMED

ROOT = "dbjavagenix_tui"
allowing_old_names = pytest.mark.filterwarnings("ignore:dbjavagenix_tui:DeprecationWarning")


def released():
    modules = {}
    for line in Path(__file__).with_name("released_names.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            names = modules[f"{ROOT}.{line.strip('[]')}".rstrip(".")] = {}
        else:
            name, bracket, parameters = line.partition("(")
            names[name] = bracket + parameters
    return modules


RELEASED = released()


def signature_of(function):
    """A Struct's own signature evaluates its annotations, which fails on a type-only import."""
    if not (isinstance(function, type) and issubclass(function, msgspec.Struct)):
        return signature(function)
    fields, given = function.__struct_fields__, function.__struct_defaults__
    defaults = dict(zip(reversed(fields), reversed(given), strict=False))
    return Signature(
        Parameter(
            name,
            Parameter.POSITIONAL_OR_KEYWORD
            if name in function.__match_args__
            else Parameter.KEYWORD_ONLY,
            default=Parameter.empty
            if defaults.get(name, msgspec.NODEFAULT) is msgspec.NODEFAULT
            else 0,
        )
        for name in fields
    )


def broken_call(parameters, function):
    """Why some call that these old parameters allowed no longer means the same; else empty."""
    old = ast.parse(f"def f{parameters.replace('=', '=0')}: pass").body[0].args
    only, either, keywords = (
        [each.arg for each in group] for group in (old.posonlyargs, old.args, old.kwonlyargs)
    )
    positional = only + either
    required = positional[: len(positional) - len(old.defaults)]
    required += [name for name, d in zip(keywords, old.kw_defaults, strict=True) if d is None]
    calls = [
        (positional + ["*"] * bool(old.vararg), keywords + ["**"] * bool(old.kwarg)),
        (only, either + keywords),
        ([n for n in required if n in only], [n for n in required if n not in only]),
    ]
    for by_position, by_name in calls:
        try:
            bound = signature_of(function).bind(*by_position, **{n: n for n in by_name})
        except TypeError as error:
            return str(error)
        for name, value in bound.arguments.items():
            if isinstance(value, str) and value not in (name, *only):
                return f"{value} is now taken as {name}"
    return ""


@allowing_old_names
@pytest.mark.parametrize("path", RELEASED)
def test_old_names_import_and_old_calls_bind(path):
    module = import_module(path)
    assert [name for name in RELEASED[path] if not hasattr(module, name)] == []
    faults = {
        name: broken_call(parameters, getattr(module, name))
        for name, parameters in RELEASED[path].items()
        if parameters
    }
    assert {name: fault for name, fault in faults.items() if fault} == {}


@pytest.mark.parametrize(
    ("now", "breaks"),
    [
        (lambda a, b=0, c=0, *, k=0: 0, False),
        (lambda b, a=0, *, k=0: 0, True),
        (lambda a, c=0, b=0, *, k=0: 0, True),
        (lambda a, b, *, k=0: 0, True),
        (lambda a, *, b=0, k=0: 0, True),
        (lambda a, b=0, *, k=0, new: 0, True),
        (lambda a, b=0: 0, True),
    ],
)
def test_the_check_notices_a_changed_signature(now, breaks):
    assert bool(broken_call("(a, b=, *, k=)", now)) is breaks


def test_the_table_holds_only_released_names():
    assert [old for old in MOVED if f"{ROOT}.{old}" not in RELEASED] == []
    renamed = [old.split(":") for old in RENAMED]
    assert [name for old, name in renamed if name not in RELEASED[f"{ROOT}.{old}"]] == []


def python(code):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, text=True, check=True)


@pytest.mark.parametrize(
    "code",
    [
        f"import {ROOT}.codegen.naming",
        f"from {ROOT}.cli import housekeeping; housekeeping.eject",
        f"from {ROOT}.codegen.persistence import jpa",
        f"from {ROOT}.codegen.recipe import Flavor",
        f"from {ROOT}.codegen.recipe import *; Recipe",
        f"from {ROOT}.changes.journal import settle",
    ],
)
def test_each_form_of_import_works_and_warns_at_the_callers_line(code):
    assert f"<string>:1: DeprecationWarning: {ROOT}." in python(code).stderr


def test_present_names_do_not_warn_and_unknown_ones_fail():
    code = f"from {ROOT}.codegen.recipe import file; from {ROOT}.codegen.flavors import jpa"
    assert python(code).stderr == ""
    with pytest.raises(ImportError):
        from dbjavagenix_tui.codegen.recipe import Nothing  # noqa: F401


def test_an_old_name_is_an_error_in_these_tests():
    with pytest.raises(DeprecationWarning):
        from dbjavagenix_tui.changes.journal import settle  # noqa: F401


@allowing_old_names
def test_an_adapter_takes_the_old_keywords():
    from dbjavagenix_tui.ui.views.outcome import file_lines, sentence

    assert sentence(deeds=[("create", "A.java")], ending="d") == "Created 1 file."
    assert "A.java" in file_lines(deeds=[("create", "A.java")], ending="", width=40)[0].plain
