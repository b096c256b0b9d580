"""Merges, rebases and reverts lose no hand-written line, and leave no marker after exit code 0.

`pytest -m matrix -k loses -s tests/java/campaign/test_team.py` takes 2,000 steps, and needs no JDK.
"""

import shutil
from collections import Counter

import pytest

from dbjavagenix_tui.changes.storage.store import read_manifest
from tests.java.campaign.javac import compiled, libraries_of
from tests.java.campaign.team import Team

_KINDS = "entity enum key dao converter request entry response filter service service_impl"
_COMMANDS = ("merge", "rebase", "cherry-pick", "revert")


def counts_of(folder, seeds, steps):
    counts = Counter()
    for seed in seeds:
        print(f"seed {seed}")
        (folder / "team").mkdir()
        team = Team(folder / "team", seed)
        list(team.rounds(steps))
        counts += team.counts
        shutil.rmtree(folder / "team")
    print(dict(sorted(counts.items())))
    assert counts["resolve: clean"] > counts["resolve: conflicts"]
    return counts


@pytest.mark.slow
def test_a_short_history_loses_no_line(tmp_path):
    counts = counts_of(tmp_path, range(4), 25)
    assert all(counts[f"{command} stopped"] for command in _COMMANDS)


@pytest.mark.matrix
def test_a_long_history_loses_no_line(tmp_path):
    counts = counts_of(tmp_path, range(100, 150), 40)
    wanted = [f"moved: {kind}" for kind in (*_KINDS.split(), "controller", "shared")]
    wanted += ["moved folders", "moved packages", "rename table", "drop table"]
    assert [each for each in wanted if not counts[each]] == []


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(n, marks=pytest.mark.java if n == 100 else pytest.mark.matrix)
        for n in range(100, 108)
    ],
)
def test_the_generated_files_compile_after_each_round(tmp_path, seed):
    team = Team(tmp_path, seed)
    libraries = libraries_of(team.root)
    shutil.rmtree(team.root / "target")
    for _ in team.rounds(40):
        paths = (team.root / path for path in read_manifest(team.root).files)
        compiled(team.root, libraries, [path for path in paths if path.suffix == ".java"])
        shutil.rmtree(team.root / "target")
