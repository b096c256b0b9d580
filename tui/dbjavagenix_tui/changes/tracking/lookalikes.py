"""Finds what became of a generated file that is gone: it may have been renamed or moved."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import pairwise
from pathlib import Path, PurePosixPath

from dbjavagenix_tui.changes.model import Manifest
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.sources import source_bytes, source_paths, stem
from dbjavagenix_tui.changes.storage.store import base_text
from dbjavagenix_tui.java.syntax import WORD, code_only

# How much of the generated text a file must still have, to be taken for it, or to be asked about.
_SURE, _POSSIBLE = 0.7, 0.4
_CLEAR_LEAD = 0.15
_MOST_USERS = 20

_HEAD = re.compile(r"(?m)^(?:package|import) .*")


class _Text:
    def __init__(self, data: bytes | None) -> None:
        self.text = (data or b"").decode(errors="replace")

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(WORD.findall(self.text))

    def uses(self, name: str) -> bool:
        """Comments and strings do not count: an IDE leaves the old name in them."""
        return name in self.words and name in _Text(code_only(self.text.encode())).words

    def phrases(self, classes: Collection[str]) -> set[tuple[str, str]]:
        """Its pairs of neighbouring words, ignoring the names of these classes."""
        words = WORD.findall(_HEAD.sub("", self.text))
        return set(pairwise("" if word in classes else word for word in words))


class Search:
    """A file is taken for the missing one if it has most of its text, and belongs to its table."""

    def __init__(
        self, disk: Disk, stored: Manifest, missing: Collection[str], taken: Collection[str]
    ) -> None:
        self._root, self._stored, self._missing = Path(disk.root), stored, missing
        self._disk = disk
        suffixes = tuple({PurePosixPath(path).suffix for path in missing})
        paths = (
            p
            for p in source_paths(self._root, suffixes)
            if p not in stored.files and p not in taken
        )
        self._candidates = {path: self._read(path) for path in paths}
        self._names = {stem(path) for path in (*self._candidates, *missing)}
        self._of_table = defaultdict(list)
        for path, record in stored.files.items():
            self._of_table[record.table].append(path)
        self.found: dict[str, str] = {}
        self.doubts: dict[str, list[str]] = {}

    def run(self, stated: Collection[str]) -> None:
        """Each of the `stated` files is known to be one of the missing ones."""
        for path in (each for each in stated if each in self._candidates):
            free = [m for m in self._missing if m not in self.found and _same_kind(m, path)]
            if free:
                self.found[max(free, key=lambda gone: self._similarity(gone, path))] = path
        count = -1
        # One file that is found ties the others of its table to theirs.
        while self._candidates and count != len(self.found):
            count = len(self.found)
            scores = {gone: self._scores(gone) for gone in self._missing if gone not in self.found}
            for gone, own in scores.items():
                rivals = (s for other, s in scores.items() if other != gone)
                if best := self._sure_one(gone, own, rivals):
                    self.found[gone] = best
            self.doubts = {
                gone: sorted(own, key=own.__getitem__, reverse=True)
                for gone, own in scores.items()
                if own and gone not in self.found
            }

    def _read(self, path: str) -> _Text:
        return _Text(source_bytes(self._root, path))

    def _base(self, path: str) -> _Text:
        return _Text((base_text(self._disk, self._stored, path) or "").encode())

    def _similarity(self, gone: str, path: str) -> float:
        phrases = self._base(gone).phrases(self._names)
        return len(phrases & self._candidates[path].phrases(self._names)) / max(len(phrases), 1)

    def _scores(self, gone: str) -> dict[str, float]:
        table, base = self._stored.files[gone].table, self._base(gone)
        siblings = (
            p for p in self._of_table[table] if stem(p) != stem(gone) and stem(p) in base.words
        )
        ties = {
            stem(self.found.get(p, p))
            for p in siblings
            if p in self.found or p not in self._missing
        }
        if not ties:
            ties = {table.rpartition(".")[2]} & base.words
        names = {stem(gone)}.union(*(now.words - old.words for old, now in self._users(gone)))
        scores = {
            path: self._similarity(gone, path)
            for path, text in self._candidates.items()
            if (stem(path) in names or not ties.isdisjoint(text.words))
            and _same_kind(gone, path)
            and path not in self.found.values()
        }
        return {path: score for path, score in scores.items() if score >= _POSSIBLE}

    def _users(self, gone: str) -> list[tuple[_Text, _Text]]:
        """The generated files that used it: each one's base, and its text now."""
        table, users = self._stored.files[gone].table, []
        for path in self._of_table[table] if table else self._stored.files:
            if path in self.found or path not in self._missing:
                base = self._base(path)
                if path.endswith(".java") and stem(path) != stem(gone) and base.uses(stem(gone)):
                    users.append((base, self._read(self.found.get(path, path))))
            if len(users) == _MOST_USERS:
                break
        return users

    def _sure_one(
        self, gone: str, scores: Mapping[str, float], rivals: Iterable[Mapping[str, float]]
    ) -> str:
        best, score = max(scores.items(), key=lambda pair: pair[1], default=("", 0))
        if score < _SURE or best in self.found.values():
            return ""
        others = [each for path, each in scores.items() if path != best]
        others += (each[best] for each in rivals if best in each)
        if stem(best) != stem(gone) and max(others, default=0) > score - _CLEAR_LEAD:
            return ""
        if stem(best) == stem(gone) and [*map(stem, scores)].count(stem(gone)) > 1:
            return ""
        if not best.endswith(".java"):
            return best
        declares = rf"\b(class|interface|record|enum)\s+{re.escape(stem(best))}\b"
        # An IDE also renames its uses. Where they still have the old name, this may be a copy.
        is_used = all(now.uses(stem(best)) for _, now in self._users(gone))
        return best if is_used and re.search(declares, self._candidates[best].text) else ""


def _same_kind(one: str, other: str) -> bool:
    """Code does not move between the main sources and the tests."""
    is_test = ("src/test/" in path for path in (one, other))
    return PurePosixPath(one).suffix == PurePosixPath(other).suffix and len(set(is_test)) == 1
