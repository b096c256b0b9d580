"""Finds what became of a generated file that is gone: it may have been renamed or moved."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import islice, pairwise
from pathlib import PurePosixPath

from dbjavagenix_tui.changes.model import Manifest
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.sources import stem
from dbjavagenix_tui.changes.storage.store import base_text
from dbjavagenix_tui.java.syntax import WORD, code_only, simple_name

# How much of the generated text a file must still have, to be taken for it, or to be asked about.
_SURE, _POSSIBLE = 0.7, 0.4
_CLEAR_LEAD = 0.15
_MOST_USERS = 20
_IN_MEMORY = 100

_DECLARED = re.compile(r"\b(?:class|interface|record|enum)\s+(?=([\w$]+))")
_HEAD = re.compile(r"(?m)^(?:package|import) .*")


class _Text:
    def __init__(self, data: bytes | None) -> None:
        self.text = (data or b"").decode(errors="replace")

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(WORD.findall(self.text))

    def uses(self, name: str) -> bool:
        """Comments and strings do not count: an IDE leaves the old name in them."""
        return name in self.text and name in self._code

    @cached_property
    def _code(self) -> frozenset[str]:
        return _Text(code_only(self.text.encode())).words

    def phrases(self, classes: Collection[str]) -> set[tuple[str, str]]:
        """Its pairs of neighbouring words, ignoring the names of these classes."""
        words = WORD.findall(_HEAD.sub("", self.text))
        return set(pairwise("" if word in classes else word for word in words))


class Search:
    """A file is taken for the missing one if it has most of its text, and belongs to its table."""

    def __init__(
        self, disk: Disk, stored: Manifest, missing: Collection[str], taken: Collection[str]
    ) -> None:
        self._disk, self._stored, self._missing = disk, stored, dict.fromkeys(missing)
        suffixes = tuple({PurePosixPath(path).suffix for path in missing})
        self._candidates = disk.sources(suffixes, {*stored.files, *taken})
        self._names = {stem(path) for path in (*self._candidates, *missing)}
        self._of_table = defaultdict(list)
        for path, record in stored.files.items():
            self._of_table[record.table].append(path)
        # So that a missing file is compared only with the few files that are tied to its table.
        self._named, self._mentioning = defaultdict(list), defaultdict(list)
        usual = (stem(each.usual_path) for each in stored.files.values())
        ties = self._names.union(map(stem, stored.files), usual, map(simple_name, self._of_table))
        for path, data in self._candidates.items():
            self._named[stem(path)].append(path)
            for word in ties & _Text(data).words:
                self._mentioning[word].append(path)
        self._read, self._base = (lru_cache(_IN_MEMORY)(f) for f in (self._now, self._written))
        self._claimed: set[str] = set()
        self.found: dict[str, str] = {}
        self.doubts: dict[str, list[str]] = {}

    def run(self, stated: Collection[str]) -> None:
        """Each of the `stated` files is known to be one of the missing ones."""
        for path in (each for each in stated if each in self._candidates):
            free = [m for m in self._missing if m not in self.found and _same_kind(m, path)]
            if free:
                self._take(max(free, key=lambda gone: self._similarities(gone, [path])[path]), path)
        count = -1
        # One file that is found ties the others of its table to theirs.
        while self._candidates and count != len(self.found):
            count = len(self.found)
            scores = {gone: self._scores(gone) for gone in self._missing if gone not in self.found}
            claims: dict[str, dict[str, float]] = defaultdict(dict)
            for gone, own in scores.items():
                for path, score in own.items():
                    claims[path][gone] = score
            for gone, own in scores.items():
                if best := self._sure_one(gone, own, claims):
                    self._take(gone, best)
            self.doubts = {
                gone: sorted(own, key=own.__getitem__, reverse=True)
                for gone, own in scores.items()
                if own and gone not in self.found
            }

    def _take(self, gone: str, path: str) -> None:
        self.found[gone] = path
        self._claimed.add(path)

    def _now(self, path: str) -> _Text:
        return _Text(self._candidates.get(path) or self._disk.read(path))

    def _written(self, path: str) -> _Text:
        return _Text((base_text(self._disk, self._stored, path) or "").encode())

    def _similarities(self, gone: str, paths: Collection[str]) -> dict[str, float]:
        phrases = self._base(gone).phrases(self._names) if paths else set()
        shared = {path: phrases & self._read(path).phrases(self._names) for path in paths}
        return {path: len(each) / max(len(phrases), 1) for path, each in shared.items()}

    def _scores(self, gone: str) -> dict[str, float]:
        table, base = self._stored.files[gone].table, self._base(gone)
        siblings = (
            p for p in self._of_table[table] if stem(p) != stem(gone) and stem(p) in base.words
        )
        ties = {
            stem(path)
            for p in siblings
            if p in self.found or p not in self._missing
            # A comment may still have the generator's name for it.
            for path in (self.found.get(p, p), self._stored.files[p].usual_path or p)
        }
        if not ties:
            ties = {simple_name(table)} & base.words
        changed = ((old, now) for old, now in self._users(gone) if old.text != now.text)
        names = {stem(gone)}.union(*(now.words - old.words for old, now in changed))
        paths = {path for name in names for path in self._named.get(name, ())}
        paths.update(path for tie in ties for path in self._mentioning.get(tie, ()))
        free = [path for path in sorted(paths - self._claimed) if _same_kind(gone, path)]
        return {
            p: score for p, score in self._similarities(gone, free).items() if score >= _POSSIBLE
        }

    def _users(self, gone: str) -> Iterator[tuple[_Text, _Text]]:
        """Some generated files that used it: each one's base, and its text now."""
        table, name = self._stored.files[gone].table, stem(gone)
        users = (
            (self._base(path), self._read(self.found.get(path, path)))
            for path in (self._of_table[table] if table else self._stored.files)
            if path in self.found or path not in self._missing
            if path.endswith(".java") and stem(path) != name and self._base(path).uses(name)
        )
        return islice(users, _MOST_USERS)

    def _sure_one(
        self, gone: str, scores: Mapping[str, float], claims: Mapping[str, Mapping[str, float]]
    ) -> str:
        users = [now for _, now in self._users(gone)] if scores else []
        # An IDE also renames its uses. A class that they do not name may be a copy.
        scores = {
            path: score
            for path, score in scores.items()
            if not path.endswith(".java") or all(each.uses(stem(path)) for each in users)
        }
        best, score = max(scores.items(), key=lambda pair: pair[1], default=("", 0))
        if score < _SURE or best in self._claimed:
            return ""
        others = [each for path, each in scores.items() if path != best]
        others += (each for rival, each in claims[best].items() if rival != gone)
        if stem(best) != stem(gone) and max(others, default=0) > score - _CLEAR_LEAD:
            return ""
        if stem(best) == stem(gone) and [*map(stem, scores)].count(stem(gone)) > 1:
            return ""
        is_declared = stem(best) in _DECLARED.findall(self._read(best).text)
        return best if is_declared or not best.endswith(".java") else ""


def _same_kind(one: str, other: str) -> bool:
    """Code does not move between the main sources and the tests."""
    is_test = ("src/test/" in path for path in (one, other))
    return PurePosixPath(one).suffix == PurePosixPath(other).suffix and len(set(is_test)) == 1
