"""Finds an application's configuration files and stacks them in Spring Boot's order."""

import glob
import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.build import inside
from dbjavagenix_tui.project.model import Module
from dbjavagenix_tui.project.spring.config_tree import read_tree
from dbjavagenix_tui.project.spring.documents import read_documents
from dbjavagenix_tui.project.spring.inline_json import inline_json
from dbjavagenix_tui.project.spring.profiles import expanded, holds, names_in, stated_profiles
from dbjavagenix_tui.project.spring.settings import Document, Settings, relaxed, split

# Here and below, what comes later wins.
_SUFFIXES = (".yaml", ".yml", ".properties")
_MAX_IMPORTING = 100
_LOCATION = "spring.config.location"
_ADDITIONAL = "spring.config.additional-location"
_IMPORT = "spring.config.import"

_PLACE = re.compile(
    r"(?:optional:)?(classpath\*?:|file:|configtree:)?((?:/*[A-Za-z]:)?[^:]+?)(?:\[(\.\w+)\])?"
)


class Configuration:
    def __init__(self, root: Path, class_path: Sequence[Module]) -> None:
        """`class_path` starts with the application's module."""
        self._root = root
        self._module = class_path[0]
        self._resources = [name for module in class_path for name in module.resource_dirs]
        self._read: dict[str, list[Document]] = {}
        self._fallbacks = {
            **self._module.tokens,
            "user.home": os.path.expanduser("~"),
            "user.dir": str(root / self._module.name),
        }
        self._overrides = inline_json(os.environ)
        self._working = [self._module.name, "."]
        self._names = self._settings(()).items("spring.config.name") or ["application"]
        stems = "|".join(map(re.escape, ("bootstrap", *self._names)))
        self._file = re.compile(rf"(?:{stems})(?:-(.+))?\.(?:ya?ml|properties)")

    @cached_property
    def base(self) -> Settings:
        """The settings that apply under every profile."""
        return self._stacked(())

    @cached_property
    def stated_profiles(self) -> list[str]:
        return stated_profiles(self.base)

    @cached_property
    def profiles(self) -> list[str]:
        """Every profile that a file, a document or a group is named for, and that can be read."""
        names = {name.partition("[")[0] for name in self.base.names_under("spring.profiles.group")}
        unreadable = self.unreadable
        for documents in self._read.values():
            for document in documents:
                names.add(document.profile)
                names.update(name for each in document.conditions for name in names_in(each))
        return sorted(names - {"", *unreadable})

    @cached_property
    def unreadable(self) -> dict[str, UserError]:
        """By profile. Spring opens no file of one that is inactive, so none stops a run."""
        self.settings(self.stated_profiles)
        found = {}
        for name, path in (each for place in self._places for each in place.items()):
            try:
                self._documents(path)
            except UserError as error:
                named = self._file.fullmatch(posixpath.basename(name))
                if not (named and named[1]):
                    raise
                found[named[1]] = error
        return found

    def source_of(self, prefix: str) -> str:
        """A file, of any profile, that has a key under `prefix`. Empty if there is none."""
        choices = (self.stated_profiles, *([profile] for profile in self.profiles))
        documents = (each for chosen in choices for each in self.settings(chosen).documents)
        start = relaxed(prefix) + "."
        return next((d.source for d in documents if any(k.startswith(start) for k in d.values)), "")

    def settings(self, chosen: Sequence[str]) -> Settings:
        return self._stacked(expanded(self.base, chosen))

    @cached_property
    def _places(self) -> tuple[dict[str, str], dict[str, str]]:
        """Configuration files by name: those on the class path, then those in working folders."""
        nested = sorted(
            f"config/{each.name}"
            for folder in self._working
            for each in (self._root / folder).glob("config/*/")
        )
        on_class_path = self._files(self._resources, ["", "config"])
        return on_class_path, self._files(self._working, ["", "config", *nested])

    def _files(self, folders: Sequence[str], subfolders: Sequence[str]) -> dict[str, str]:
        found: dict[str, str] = {}
        for subfolder in subfolders:
            for folder in folders:
                for file in sorted((self._root / folder / subfolder).glob("*.*")):
                    if self._file.fullmatch(file.name) and file.is_file():
                        name = posixpath.join(subfolder, file.name)
                        found.setdefault(name, inside(folder, name))
        return found

    def _stacked(self, active: Sequence[str]) -> Settings:
        stack: list[Document] = []
        # Spring takes these keys from outside the files, which they decide about.
        outside = self._settings(())
        for name in ("bootstrap", *self._names):
            if name == "bootstrap" or not outside.items(_LOCATION):
                for place in self._places:
                    self._push_place(place, name, active, stack)
        for key in (_LOCATION, _ADDITIONAL, _IMPORT):
            for group in outside.items(key):
                self._require(group, key)
                self._push_group(group, self._working, active, stack)
        return self._settings(stack)

    def _settings(self, stack: Sequence[Document]) -> Settings:
        return Settings(tuple(stack), os.environ, self._fallbacks, self._overrides)

    def _push_place(
        self, place: dict[str, str], name: str, active: Sequence[str], stack: list[Document]
    ) -> None:
        folders = dict.fromkeys(posixpath.dirname(file) for file in place)
        for profile in ("", *active):
            stem = f"{name}-{profile}" if profile else name
            files = (posixpath.join(f, stem + s) for f in folders for s in _SUFFIXES)
            for path in filter(None, map(place.get, files)):
                self._push(self._documents(path), active, stack)

    def _push(
        self, documents: list[Document], active: Sequence[str], stack: list[Document]
    ) -> None:
        """Adds the documents that count, each followed by what it imports."""
        for document in documents:
            wanted = not document.conditions or (
                active and any(holds(each, active) for each in document.conditions)
            )
            elsewhere = document.items("spring.config.activate.on-cloud-platform")
            if wanted and not elsewhere and document not in stack:
                stack.append(document)
                imports = document.items(_IMPORT) or []
                if imports and sum(bool(each.items(_IMPORT)) for each in stack) > _MAX_IMPORTING:
                    cause = f"more than {_MAX_IMPORTING} documents import others."
                    raise UserError(f"Cannot read {document.source}", cause, "Join some of them.")
                for group in split(imports):
                    filled = self._settings(stack).fill(group, document.source)
                    self._push_group(filled, [posixpath.dirname(document.source)], active, stack)

    def _push_group(
        self, group: str, near: Sequence[str], active: Sequence[str], stack: list[Document]
    ) -> None:
        """Of locations joined by `;`, every profile's file comes after every plain one."""
        for profile in ("", *active):
            for location in group.split(";"):
                for documents in self._located(location.strip(), near, profile):
                    self._push(documents, active, stack)

    def _require(self, group: str, key: str) -> None:
        """Without it the application does not start, so its usual database is not meant."""
        if self._settings(()).get("spring.config.on-not-found") == "ignore":
            return
        for location in map(str.strip, group.split(";")):
            match = _PLACE.fullmatch(location)
            if not match or location.startswith("optional:") or "*" in match[2]:
                continue
            if not self._paths(match[1], match[2], self._working):
                raise UserError(
                    f"Cannot read {location}",
                    f"the environment names it as {key}, and it does not exist.",
                    "Correct that, or put optional: before it.",
                )

    def _located(
        self, location: str, near: Sequence[str], profile: str
    ) -> Iterator[list[Document]]:
        """The documents of local files. No server is ever asked."""
        match = _PLACE.fullmatch(location)
        if match is None:
            return
        scheme, name, hint = match.groups()
        if scheme == "configtree:":
            for folder in () if profile else self._paths(scheme, name, near):
                if folder not in self._read:
                    self._read[folder] = [read_tree(self._root, folder)]
                yield self._read[folder]
            return
        files = [posixpath.splitext(name)]
        if name.endswith("/"):
            files = [(name + stem, suffix) for stem in self._names for suffix in _SUFFIXES]
        for stem, suffix in files:
            file = f"{stem}-{profile}{suffix}" if profile else stem + suffix
            for path in self._paths(scheme, file, near):
                if (hint or suffix) in _SUFFIXES and os.path.isfile(self._root / path):
                    yield self._documents(path, hint, profile)

    def _paths(self, scheme: str | None, name: str, near: Sequence[str]) -> list[str]:
        """What the name matches in the first folder that has it. `*` stands for any folder."""
        folders = self._working if scheme else near
        if scheme and scheme.startswith("classpath"):
            folders, name = self._resources, name.lstrip("/")
        for folder in folders:
            pattern = "*".join(map(glob.escape, inside(folder, name).split("*", 1)))
            if found := sorted(glob.glob(pattern, root_dir=self._root)):
                return found
        return []

    def _documents(self, path: str, suffix: str | None = None, profile: str = "") -> list[Document]:
        if path not in self._read:
            named = self._file.fullmatch(posixpath.basename(path))
            profile = profile or (named and named[1]) or ""
            suffix = suffix or posixpath.splitext(path)[1]
            documents = read_documents(self._root, path, suffix, self._module.tokens)
            self._read[path] = [Document(path, entries, profile) for entries in documents]
        return self._read[path]
