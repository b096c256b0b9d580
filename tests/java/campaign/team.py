"""A team that works in git, step by step. A step is one commit's work, or one git command.

After each step, the marks of hand-written lines in the project are compared with those that git
has in the commits. The team gives a line up only in a conflict that was reported.
"""

import json
import re
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import count
from random import Random
from typing import NamedTuple

from click.testing import CliRunner

from dbjavagenix_tui.changes.storage.store import MANIFEST, read_manifest
from dbjavagenix_tui.cli.main import cli
from dbjavagenix_tui.text import has_markers
from tests.bases import base_of, recorded_bases, stored_bases
from tests.changes.git import commit, git
from tests.java.campaign.handwork import MARK, Handwork, mend_names
from tests.java.campaign.migrations import ENUM, FIXED, PARENTS, START, Change, Schema
from tests.java.cells import FLAVORS
from tests.shop import run

_WORDS = ("red", "blue", "green", "grey", "pink", "gold", "teal")


class Work(NamedTuple):
    commit: str
    before: tuple[Change, ...]
    changes: tuple[Change, ...]


class Team:
    """An even seed reads MySQL's migrations. An odd one reads SQLite, and states the renames."""

    def __init__(self, folder, seed):
        self.random, self.counts, self._numbers = Random(seed), Counter(), count(1)
        self.hands, self.flavor = Handwork(self.random), FLAVORS[seed // 2 % len(FLAVORS)]
        self.top, self.changes, self.done, self.taken = folder / "repository", START, [], set()
        self.database, self.script = folder / "team.db", None if seed % 2 else folder / "V1__a.sql"
        migrations = [f"--sql={self.script}", "--engine=mysql"]
        self.source = migrations if self.script else [f"--url={self.database}"]
        self._migrate()
        wishes = "--package=com.acme", f"--flavor={self.flavor}", "--no-tests"
        run("new", self.top / "shop", *wishes, *self.source)
        assert self._run("generate", "--all", "--fix-build", "--suggested")[0] == 0
        git(self.top, "init", "-b", "main")
        commit(self.top)

    @property
    def root(self):
        """git leaves two when it reverts a move of a folder that has moved again. Ours is later."""
        folders = [pom.parent for pom in self.top.glob("*/pom.xml")]
        return max(folders, key=lambda folder: int(folder.name.removeprefix("shop") or 0))

    def rounds(self, steps):
        """Yields after each, when main is in step with the schema."""
        while self.counts["steps"] < steps:
            yield self._round()

    def _round(self):
        self.taken.clear()
        action = self.random.choice(["work", "revert", "merge", "merge", "rebase", "cherry-pick"])
        if action == "revert" and self.done:
            self._revert(self.done.pop(self.random.randrange(-min(len(self.done), 3), 0)))
        elif action in ("work", "revert"):
            self.done.append(self._work())
        else:
            self._branch(action)
        self._generate(self.changes)
        status, report = self._run("check")
        assert status == 0, report
        # No one deletes a file here, so a deleted one is a moved one that was not followed.
        assert {each["status"] for each in report["files"]} == {"unchanged"}, report
        assert stored_bases(self.root) == recorded_bases(self.root)
        commit(self.top)

    def _work(self):
        self.counts["steps"] += 1
        before, chance = self.changes, self.random.random
        for _ in range(self.random.randrange(4)):
            self.hands.edit(self.root)
        if chance() < 0.06 and self._takes("folder"):
            self.counts["moved folders"] += 1
            git(self.top, "mv", self.root.name, f"shop{next(self._numbers)}")
        if chance() < 0.03 and self._takes("package"):
            self.counts["moved packages"] += 1
            self.hands.move_package(self.root)
        elif chance() < 0.3:
            self.counts[f"moved: {self.hands.refactor(self.root)}"] += 1
        for _ in range(self.random.randrange(3)):
            self.changes += self._change()
        if self.changes != before or chance() < 0.5:
            self._generate(before)
        commit(self.top)
        return Work(self._id("HEAD"), before, self.changes[len(before) :])

    def _takes(self, what):
        """What only one of two branches may do."""
        is_free = what not in self.taken
        self.taken.add(what)
        return is_free

    def _change(self):
        schema, choice = Schema(self.changes), self.random.choice
        table, name = choice(sorted(schema.tables)), f"{choice(_WORDS)}{next(self._numbers)}"
        column = choice(sorted(schema.columns[table]))
        options = [Change("add", table, name)] * 3 + [Change("rename", table, "", name)] * 2
        options += [Change("rename", table, column, name)] * 2
        options += [Change("drop", table, column)] * (column not in FIXED)
        options += [Change("drop", table)] * 2 * (table not in PARENTS)
        options += [Change("create", name)] * 2 * (len(schema.tables) < 4)
        change = choice(options)
        if change.kind == "rename" and not self._takes(change[:3]):
            return ()
        self.counts[f"{change.kind} {'column' if change.column else 'table'}"] += 1
        return (change,)

    def _branch(self, command):
        start, base = self.changes, self._id("HEAD")
        git(self.top, "checkout", "-B", "feature")
        works = [self._work() for _ in range(1 if command == "cherry-pick" else self._few())]
        added, self.changes = self.changes[len(start) :], start
        git(self.top, "checkout", "main")
        self.done += [self._work() for _ in range(self._few())]
        if command == "merge":
            self._join(("merge", "feature"), base, works[-1].commit, start, self.changes + added)
            return
        for work in works:
            ancestor, merged = self._id(f"{work.commit}^"), self.changes + work.changes
            arguments = (command, work.commit)
            if command == "rebase":
                arguments = ("rebase", "--onto", "main", ancestor, work.commit)
            self._join(arguments, ancestor, work.commit, work.before, merged)
            git(self.top, "checkout", "-B", "main")

    def _revert(self, work):
        rest = tuple(each for each in self.changes if not any(each is c for c in work.changes))
        parent, had = self._id(f"{work.commit}^"), work.before + work.changes
        self._join(("revert", "--no-edit", work.commit), work.commit, parent, had, rest)

    def _join(self, arguments, ancestor, theirs, before, merged):
        command, self.changes = arguments[0], merged
        self.counts.update(["steps", command])
        old, own, other = map(self._marks_in, (ancestor, "HEAD", theirs))
        expected = (own & other) | ((own | other) - old)
        git(self.top, *arguments, expect=None)
        if git(self.top, "ls-files", "--unmerged"):
            self.counts[f"{command} stopped"] += 1
            is_stated = command == "revert" or not self.script
            self._resolve(self._flags(before) if is_stated else [], expected)
            git(self.top, "add", "--all")
            git(self.top, "commit", "--allow-empty", "--no-edit")
            git(self.top, command, "--continue", expect=None)
        else:
            self._assert_kept(expected)
            git(self.top, "cherry-pick", "--quit")
            mend_names(self.root)
        self._generate(None)
        commit(self.top)

    def _resolve(self, flags, expected):
        status, report = self._run("resolve", *flags)
        if doubles := set(re.findall(r"and (\S+) have the same class name", str(report))):
            # git has given a released class the name of one that a revert brings back.
            self.counts["resolve: refused"] += 1
            self._assert_kept(expected)
            for path in doubles:
                assert not git(self.root, "grep", "-F", path, "HEAD", "--", MANIFEST, expect=None)
                (self.root / path).unlink()
            expected &= self._marks()
            status, report = self._run("resolve", *flags)
        assert "unresolved" in report, report
        self._assert_kept(expected)
        self.counts["resolve: clean" if status == 0 else "resolve: conflicts"] += 1
        if status == 0:
            self._assert_no_markers()
        files = read_manifest(self.root).files
        for path in report["unresolved"]:
            if path in files:
                (self.root / path).write_text(base_of(self.root, path), "utf-8")
            else:
                (self.root / path).unlink(missing_ok=True)

    def _generate(self, before):
        """Without `before`, the renames are written already."""
        marks = self._marks()
        flags = ["--all", "--prune", "--release"]
        flags += self._flags(before) if before and not self.script else []
        status, report = self._run("generate", *flags)
        assert "files" in report, report
        self._assert_kept(marks)
        if status:
            self.counts["generate: conflicts"] += 1
            flags = [each for each in flags if "rename" not in each or not report["written"]]
            status, report = self._run(
                "generate", *flags, "--take-generated", "--overwrite-foreign"
            )
            assert status == 0, report
        self._assert_no_markers()

    def _flags(self, before):
        return Schema(self.changes).rename_flags(Schema(before))

    def _migrate(self):
        sql = "".join(Schema(self.changes).statements)
        if self.script:
            self.script.write_text(sql, "utf-8")
            return
        self.database.unlink(missing_ok=True)
        with closing(sqlite3.connect(self.database)) as connection:
            connection.executescript(f"BEGIN; {sql.replace(ENUM, 'TEXT')} COMMIT;")

    def _run(self, *arguments):
        self._migrate()
        arguments = [*arguments, *self.source, "--json", "--project", str(self.root)]
        result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
        return result.exit_code, json.loads(result.stdout)

    def _few(self):
        return self.random.choice([1, 1, 2])

    def _id(self, name):
        return git(self.top, "rev-parse", name).strip()

    def _marks_in(self, commit):
        found = git(self.top, "grep", "-ohE", MARK, commit, "--", "*/src/*", expect=None)
        return set(found.split())

    def _texts(self, pattern):
        paths = (each for each in self.top.glob(pattern) if each.is_file())
        return {path: path.read_text("utf-8") for path in paths if "local" not in path.parts}

    def _marks(self):
        return set(re.findall(MARK, "\n".join(self._texts("*/src/**/*").values())))

    def _assert_kept(self, marks):
        assert marks <= self._marks(), sorted(marks - self._marks())
        self.counts["lines compared"] += len(marks)

    def _assert_no_markers(self):
        assert [path for path, text in self._texts("shop*/**/*").items() if has_markers(text)] == []
