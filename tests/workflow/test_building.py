import os

import pytest

from dbjavagenix_tui.workflow.build.compiler import Build
from dbjavagenix_tui.workflow.workspace import open_workspace
from tests.shop import JAVA


@pytest.mark.java
def test_verify_compiles_and_lists_errors_by_file_and_line(shop):
    result = shop.run("generate", "--tables", "product", "--verify")
    assert "BUILD SUCCESS" in result.stderr
    shop.write(f"{JAVA}/Broken.java", 'package com.example.shop;\nclass Broken {\nint a = "";\n}\n')
    [error] = shop.json("generate", "--verify", expect=1)["build"]["errors"]
    assert (error["path"], error["line"]) == (f"{JAVA}/Broken.java", 3)
    assert "incompatible types" in error["message"]


def test_the_wrapper_runs_only_on_request(shop):
    shop.write("mvnw", 'echo "$@" > ran\n')
    for command in (("doctor",), ("generate", "--tables", "product"), ("check",)):
        shop.run(*command)
    assert not (shop.root / "ran").exists()
    shop.run("generate", "--verify")
    assert shop.read("ran").split() == ["-B", "-ntp", "compile"]


def test_output_streams_and_cancelling_ends_what_the_wrapper_started(shop):
    # The child holds the output open, so the run can end only if the child does.
    shop.write("mvnw", "sleep 600 &\necho started\nwait\n")
    build = Build(open_workspace(shop.root).project)
    result = build.run(lambda line: build.cancel())
    assert (result.ok, result.cancelled) == (False, True)


def test_a_missing_build_tool_is_named(shop, monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    result = shop.run("generate", "--tables", "product", "--verify", expect=2)
    assert "mvn did not start" in result.stderr
