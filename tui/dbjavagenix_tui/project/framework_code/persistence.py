"""Where MyBatis and JPA look for mappers, entities and repositories."""

import re
from collections.abc import Iterable, Mapping, Sequence

from dbjavagenix_tui.java.words import annotated_file
from dbjavagenix_tui.project.framework_code.annotations import AnnotationReader, split_packages
from dbjavagenix_tui.project.framework_code.declarations import Declaration
from dbjavagenix_tui.project.model import Persistence
from dbjavagenix_tui.project.spring.plus import DB_CONFIG
from dbjavagenix_tui.project.spring.settings import Settings

_PREFIXES = ("mybatis-plus", "mybatis")
_SCAN_FILTERS = ("annotationClass", "markerInterface")
_NAMING_KEYS = (
    "spring.jpa.properties.hibernate.physical_naming_strategy",
    "spring.jpa.hibernate.naming.physical-strategy",
)
_WRITTEN_TABLE = re.compile(
    rb"(?:<(?:insert|update)\b[^>]*>(?:\s|<selectKey\b.*?</selectKey>|<foreach\b[^>]*>|<!\[CDATA\[)*"
    rb'|@(?:Insert|Update)\((?:[\s{",+]|<script>|value\s*=)*)'
    rb"(?:insert\s+(?:ignore\s+)?into|replace\s+into|update)\s+([^\s(<$]+)[\s(<]",
    re.IGNORECASE | re.DOTALL,
)
_UPDATING_STATEMENT = re.compile(
    rb"<(delete|update)\b([^>]*)>(?:\s|<(?:foreach|bind)\b[^>]*>|<!\[CDATA\[)*(?i:update)\s"
)
_DELETE_ID = re.compile(rb"""\bid\s*=\s*["'](?:(?:batch|logic|logical|soft)D|d)el(?:ete|[A-Z])""")
_XML_COMMENT = re.compile(rb"(?s)<!--.*?-->")
_HARD_DELETE = re.compile(rb'@SQLDelete\s*\(\s*sql\s*=\s*"+\s*(?i:delete)\s')
# A project that builds its own SqlSessionFactory or scanner states these in code.
_LOCATION_IN_CODE = re.compile(rb'"(classpath\*?:[^"]*\*[^"]*\.xml)"')
_ALIASES_IN_CODE = re.compile(rb'\.setTypeAliasesPackage\(\s*"([^"]+)"\s*\)')
_SCAN_IN_CODE = re.compile(rb'\.setBasePackage\(\s*"([^"]+)"\s*\)')


def read_persistence(
    declarations: Sequence[Declaration],
    reader: AnnotationReader,
    settings: Settings,
    code: Sequence[bytes],
    xml_files: Iterable[bytes],
) -> Persistence:
    def scanned(annotation: str) -> list[str]:
        return [name for owner in declarations for name in reader.packages(owner, annotation)]

    def mapper_scans(filtered: bool) -> list[str]:
        return [
            name
            for owner in declarations
            for scan in owner.annotations.get("MapperScan", ())
            if any(key in scan for key in _SCAN_FILTERS) == filtered
            for name in reader.covered(owner, scan)
        ]

    def configured(key: str) -> list[str]:
        return [item for prefix in _PREFIXES for item in settings.items(f"{prefix}.{key}")]

    def in_code(pattern: re.Pattern[bytes], marker: bytes) -> list[str]:
        found = (text for source in code if marker in source for text in pattern.findall(source))
        return [name for text in found for name in split_packages(text.decode(errors="replace"))]

    aliases = [name for text in configured("type-aliases-package") for name in split_packages(text)]
    return Persistence(
        _once(in_code(_LOCATION_IN_CODE, b"setMapperLocations") or configured("mapper-locations")),
        _once(mapper_scans(filtered=False) + in_code(_SCAN_IN_CODE, b"MapperScannerConfigurer")),
        _once(mapper_scans(filtered=True)),
        _once(aliases + in_code(_ALIASES_IN_CODE, b"setTypeAliasesPackage")),
        _once(scanned("EntityScan")),
        _once(scanned("EnableJpaRepositories")),
        next(filter(None, map(settings.get, _NAMING_KEYS)), ""),
        _written_tables(_XML_COMMENT.sub(b"", xml) for xml in xml_files if b"<mapper" in xml),
        _written_tables(each for each in code if b"ibatis.annotations" in each),
    )


def soft_deletes(code: Mapping[str, bytes], xml: Mapping[str, bytes], settings: Settings) -> str:
    """A file that shows that the project marks rows as deleted. Empty if there is none."""
    key = f"{DB_CONFIG}.logic-delete-field"
    if settings.get(key) and (origin := settings.origin(key)):
        return origin.source
    custom = {p: s for p, s in code.items() if b"SQLDelete" in s and not _HARD_DELETE.search(s)}
    return (
        annotated_file(code, "TableLogic", "SoftDelete")
        or annotated_file(custom, "SQLDelete")
        or next((path for path, data in xml.items() if _deletes_by_update(data)), "")
    )


def _deletes_by_update(xml: bytes) -> bool:
    return b"<mapper" in xml and any(
        tag == b"delete" or _DELETE_ID.search(attributes)
        for tag, attributes in _UPDATING_STATEMENT.findall(_XML_COMMENT.sub(b"", xml))
    )


def _written_tables(mappers: Iterable[bytes]) -> tuple[str, ...]:
    names = (name for each in mappers for name in _WRITTEN_TABLE.findall(each))
    return _once(sorted(re.sub(r'[`"\\,]', "", name.decode(errors="replace")) for name in names))


def _once(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
