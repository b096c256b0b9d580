"""Finds an application's configuration files and stacks them in Spring Boot's order."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from dbjavagenix_tui.project.build import inside
from dbjavagenix_tui.project.model import Module
from dbjavagenix_tui.project.spring.documents import read_documents
from dbjavagenix_tui.project.spring.profiles import expanded, holds, names_in, stated_profiles
from dbjavagenix_tui.project.spring.settings import Document, Settings, relaxed, split

# Here and below, what comes later wins.
_NAMES = ("bootstrap", "application")
_SUFFIXES = (".yaml", ".yml", ".properties")
_FILE = re.compile(r"(?:bootstrap|application)(?:-(.+))?\.(?:ya?ml|properties)")
_IMPORT = re.compile(r"(?:optional:)?(classpath\*?:|file:)?([^:]+?)(?:\[(\.\w+)\])?")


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

    @cached_property
    def base(self) -> Settings:
        """The settings that apply under every profile."""
        return self._stacked(())

    @cached_property
    def stated_profiles(self) -> list[str]:
        return stated_profiles(self.base)

    @cached_property
    def profiles(self) -> list[str]:
        """Every profile that a file, a document or a group is named for."""
        names = {name.partition("[")[0] for name in self.base.names_under("spring.profiles.group")}
        for place in self._places:
            for path in place.values():
                self._documents(path)
        for documents in self._read.values():
            for document in documents:
                names.add(document.profile)
                names.update(name for each in document.conditions for name in names_in(each))
        return sorted(names - {""})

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
        working = [self._module.name, "."]
        nested = sorted(
            f"config/{each.name}"
            for folder in working
            for each in (self._root / folder).glob("config/*/")
        )
        on_class_path = self._files(self._resources, ["", "config"])
        return on_class_path, self._files(working, ["", "config", *nested])

    def _files(self, folders: Sequence[str], subfolders: Sequence[str]) -> dict[str, str]:
        found: dict[str, str] = {}
        for subfolder in subfolders:
            for folder in folders:
                for file in sorted((self._root / folder / subfolder).glob("*.*")):
                    if _FILE.fullmatch(file.name) and file.is_file():
                        name = posixpath.join(subfolder, file.name)
                        found.setdefault(name, inside(folder, name))
        return found

    def _stacked(self, active: Sequence[str]) -> Settings:
        stack: list[Document] = []
        for name in _NAMES:
            for place in self._places:
                folders = dict.fromkeys(posixpath.dirname(file) for file in place)
                for profile in ("", *active):
                    stem = f"{name}-{profile}" if profile else name
                    files = (posixpath.join(f, stem + s) for f in folders for s in _SUFFIXES)
                    for path in filter(None, map(place.get, files)):
                        self._push(self._documents(path), active, stack)
        return self._settings(stack)

    def _settings(self, stack: Sequence[Document]) -> Settings:
        return Settings(tuple(stack), os.environ, self._fallbacks)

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
                for location in split(document.items("spring.config.import") or []):
                    filled = self._settings(stack).fill(location, document.source)
                    for imported in self._imported(filled, document, active):
                        self._push(imported, active, stack)

    def _imported(
        self, location: str, by: Document, active: Sequence[str]
    ) -> Iterator[list[Document]]:
        """The documents of a `spring.config.import` of local files. No server is ever asked."""
        match = _IMPORT.fullmatch(location)
        if match is None:
            return
        scheme, name, hint = match.groups()
        if scheme == "file:":
            folders = [self._module.name, "."]
        elif scheme:
            folders, name = self._resources, name.lstrip("/")
        else:
            folders = [posixpath.dirname(by.source)]
        is_folder = name.endswith("/")
        stem, suffix = (name + "application", "") if is_folder else posixpath.splitext(name)
        for profile in ("", *active):
            for ending in _SUFFIXES if is_folder else (suffix,):
                file = f"{stem}-{profile}{ending}" if profile else stem + ending
                paths = (inside(folder, file) for folder in folders)
                path = next((each for each in paths if os.path.isfile(self._root / each)), None)
                if path and (hint or ending) in _SUFFIXES:
                    yield self._documents(path, hint, profile)

    def _documents(self, path: str, suffix: str | None = None, profile: str = "") -> list[Document]:
        if path not in self._read:
            named = _FILE.fullmatch(posixpath.basename(path))
            profile = profile or (named and named[1]) or ""
            suffix = suffix or posixpath.splitext(path)[1]
            documents = read_documents(self._root, path, suffix, self._module.tokens)
            self._read[path] = [Document(path, entries, profile) for entries in documents]
        return self._read[path]
