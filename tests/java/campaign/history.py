"""A project that lives through rounds of edits and changes, some of them on two branches."""

import json
import re
from collections import Counter
from copy import deepcopy
from random import Random

from click.testing import CliRunner

from dbjavagenix_tui.changes.storage.store import read_manifest
from dbjavagenix_tui.cli.main import cli
from tests.bases import base_of
from tests.changes.git import commit, git
from tests.java.campaign.edits import Edits
from tests.java.campaign.tables import Changes, migrate, rename_flags
from tests.shop import Shop, run


class History(Shop):
    def __init__(self, root, flavor, seed, tables):
        super().__init__(root)
        self.random, self.database = Random(f"{flavor} {seed}"), root.with_name("campaign.db")
        self.changes = Changes(self.random)
        self.tables = [self.changes.table(composite=number % 2) for number in range(tables)]
        self.counts = Counter()
        migrate(self.database, self.tables)
        run(
            "new",
            root,
            "--no-tests",
            "--package",
            "com.acme",
            "--url",
            self.database,
            "--flavor",
            flavor,
            "--no-security",
        )
        self.run("generate", "--all", "--fix-build", "--suggested")
        git(root, "init", "-b", "main")
        commit(root)

    def work(self, spared=None):
        """Edits and changes every table, generates, and gives the changes."""
        before, made = deepcopy(self.tables), []
        for index, table in enumerate(self.tables):
            edits = Edits(self.root, table, self.random)
            edits.some(self.random.randrange(3 if spared else 5))
            own = []
            if self.random.random() < 0.7:
                number, column = self.changes.column()
                own.append(self.changes.add(number, column))
                if self.random.random() < 0.3:
                    edits.anticipate(column)
            if self.random.random() < 0.7:
                own.append(self.changes.any(table, spared[index] if spared else set()))
            if self.random.random() < 0.15 and not (spared and "move" in spared[index]):
                edits.move_class()
                self.counts["moved classes"] += 1
                if spared:
                    spared[index].add("move")
            for change in own:
                change(table)
            made.append(own)
        self._write("generate", before)
        commit(self.root)
        return made

    def branch(self):
        """Works on two branches, and merges or rebases."""
        start, spared = deepcopy(self.tables), [set() for _ in self.tables]
        git(self.root, "checkout", "-B", "other")
        changes = self.work(spared)
        theirs, self.tables = self.tables, deepcopy(start)
        git(self.root, "checkout", "main")
        self.work(spared)
        for old, table, other, own in zip(start, self.tables, theirs, changes, strict=True):
            removed = old.marks.keys() - (table.marks.keys() & other.marks.keys())
            table.marks = {m: c for m, c in (table.marks | other.marks).items() if m not in removed}
            for change in own:
                change(table)
        command = self.random.choice(["merge", "rebase"])
        git(self.root, command, "other", *["--no-commit"] * (command == "merge"), expect=None)
        is_open = command == "merge" or "rebase in progress" in git(self.root, "status")
        self._write("resolve" if is_open else "generate", start)
        git(self.root, "add", "--all")
        if is_open:
            git(self.root, command, "--continue")
        commit(self.root)

    def _write(self, command, before):
        """A table with a conflict or a warning is not clean, and starts again as generated."""
        migrate(self.database, self.tables)
        flags = rename_flags(before, self.tables)
        self.counts["renames"] += len(flags)
        report = self._report(command, *flags, "--dry-run")
        owners = {each["path"]: each["table"] for each in report["files"]}
        named = (re.match(r"[^\s:]*", each)[0] for each in report["warnings"])
        unclean = {each["table"] for each in report["files"] if each["status"] == "conflict"}
        unclean |= {owners[path] for path in named if path in owners}
        self.troubles = [
            *report["warnings"],
            *(f"{f['path']} {f['reason']}" for f in report["files"] if "reason" in f),
        ]
        self._report(command, *flags, "--take-generated")
        for table in self.tables:
            self.counts[f"{command}: {'not clean' if table.name in unclean else 'clean'}"] += 1
            if table.name in unclean:
                self._start_again(table)

    def _report(self, *arguments):
        arguments = [*arguments, "--json", "--project", str(self.root)]
        result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
        report = json.loads(result.stdout)
        assert "files" in report, report
        return report

    def _start_again(self, table):
        for path, record in read_manifest(self.root).files.items():
            if record.table == table.name:
                self.write(path, base_of(self.root, path))
        table.marks.clear()

    def assert_edits_are_kept(self):
        text = "".join(path.read_text("utf-8") for path in self.root.glob("src/**/*.java"))
        assert [m for table in self.tables for m in table.marks if text.count(m) == 0] == []
