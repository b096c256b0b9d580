"""The project's hand-written sources, each read and parsed when it is first needed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from dbjavagenix_tui.java.elements import DeclaredType, JavaFiles
from dbjavagenix_tui.java.syntax import code_only
from dbjavagenix_tui.project.framework_code.sources import source_or_nothing
from dbjavagenix_tui.project.model import Project, SourceType

_CLASS_NAME = re.compile(rb"\b[A-Z]\w*")
_IMPORT = re.compile(r"^\s*import\s+(?:static\s+)?([\w.]+\*?)", re.MULTILINE)
_NAMESPACE = re.compile(r"""<mapper\s+namespace\s*=\s*["']([\w.]+)""")
_DAO = re.compile(r"I?([A-Z]\w*?)(?:Jpa)?(?:Mapper|Repository|Dao|DAO|Repo)")
_ENTITY = re.compile(r"(\w+?)(?:DO|Do|PO|Po|(?:Jpa)?Entity)?")


def stem_of(entity: SourceType) -> str:
    """`Post` for PostEntity."""
    found = _ENTITY.fullmatch(entity.name)
    return found[1] if found else entity.name


class Sources:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.by_name: dict[str, list[SourceType]] = defaultdict(list)
        for each in project.types:
            self.by_name[each.name].append(each)
        self._texts: dict[str, str] = {}
        self._used: dict[str, list[SourceType]] = {}
        self.files = self.files_with({})

    def files_with(self, texts: Mapping[str, str], new: Iterable[DeclaredType] = ()) -> JavaFiles:
        """The project, as if some of its files had these texts, and it had the `new` classes."""
        types = (*new, *self.project.types)
        return JavaFiles(types, lambda p: (texts.get(p) or self.text(p)).encode())

    def text(self, path: str) -> str:
        if path not in self._texts:
            text = source_or_nothing(self.project, path).decode("utf-8-sig", "replace")
            self._texts[path] = re.sub(r"[\x00-\x08]", "", re.sub(r"\r\n?", "\n", text))
        return self._texts[path]

    def used_by(self, source: SourceType) -> list[SourceType]:
        """The project's classes that its code names. This parses nothing."""
        if source.path not in self._used:
            text = self.text(source.path)
            imports = set(_IMPORT.findall(text))
            packages = {source.package, *(each[:-2] for each in imports if each.endswith("*"))}
            imported = {each.rpartition(".")[2] for each in imports}
            names = dict.fromkeys(_CLASS_NAME.findall(code_only(text.encode())))
            self._used[source.path] = [
                each
                for name in map(bytes.decode, names)
                for each in self.by_name.get(name, ())
                if each.qualified_name in text
                or (each.package in packages and name not in imported)
                if each is not source
            ]
        return self._used[source.path]

    @cached_property
    def entities(self) -> dict[str, list[SourceType]]:
        """By stem: the classes that map a table, or that a DAO is named after."""
        types = self.project.types
        daos = (_DAO.fullmatch(each.name) for each in types if "MapStruct" not in each.annotations)
        stored = {found[1] for found in daos if found}
        entities = defaultdict(list)
        for each in sorted(types, key=lambda each: each.table is None):
            if each.table is not None or (stem_of(each) in stored and not each.bean):
                entities[stem_of(each)].append(each)
        return dict(entities)

    def mappers_of(self, dao: SourceType) -> Iterator[str]:
        """The paths of the XML mappers whose namespace it is."""
        stem = found[1] if (found := _DAO.match(dao.name)) else dao.name
        for path in self._xml_files:
            if stem.lower() in path.rpartition("/")[2].lower():
                namespace = _NAMESPACE.search(self.text(path))
                if namespace and namespace[1] == dao.qualified_name:
                    yield path

    @cached_property
    def _xml_files(self) -> list[str]:
        root, modules = self.project.root, self.project.modules
        folders = {f for m in modules for f in (m.java_dir, m.resources_dir, *m.resource_dirs)}
        paths = (path for folder in folders for path in (root / folder).rglob("*.xml"))
        return sorted(
            {path.relative_to(root).as_posix() for path in paths if not path.is_symlink()}
        )
