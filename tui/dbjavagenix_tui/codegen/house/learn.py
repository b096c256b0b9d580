"""Makes a style from one of the project's features, in six steps."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from xml.parsers.expat import ExpatError

from msgspec import Struct

from dbjavagenix_tui.codegen.house import bookkeeping, checks, description
from dbjavagenix_tui.codegen.house.abstract.classes import Classes
from dbjavagenix_tui.codegen.house.abstract.headers import class_template
from dbjavagenix_tui.codegen.house.abstract.mappers import Mapper
from dbjavagenix_tui.codegen.house.abstract.names import Names
from dbjavagenix_tui.codegen.house.abstract.strings import Strings
from dbjavagenix_tui.codegen.house.business.convention import convention_of
from dbjavagenix_tui.codegen.house.business.others import Others
from dbjavagenix_tui.codegen.house.jinja_text import as_jinja, as_pattern, has_value
from dbjavagenix_tui.codegen.house.pick.features import Feature, neighbours_of
from dbjavagenix_tui.codegen.house.slice.code import Code, owner_of
from dbjavagenix_tui.codegen.house.slice.columns import Columns, Part
from dbjavagenix_tui.codegen.house.slice.files import OwnFiles
from dbjavagenix_tui.codegen.house.slice.neighbours import Neighbours
from dbjavagenix_tui.codegen.house.slice.parents import Swap
from dbjavagenix_tui.codegen.house.slice.xml import Tag, parse_xml
from dbjavagenix_tui.codegen.model.house import Style
from dbjavagenix_tui.java.elements import METHOD, Element
from dbjavagenix_tui.java.syntax import error_line
from dbjavagenix_tui.schema.model import Schema, Table

_SELECTS_ALL = re.compile(r"(?i)select\s+(?:\w+\.)?\*")


class Lesson(Struct, frozen=True):
    like: str
    style: Style
    templates: dict[str, str]
    dispensable: frozenset[str]
    """The columns that it could be learned without."""
    inherited: frozenset[str]


class CannotFollowError(Exception):
    """Its text says why."""


def learn(
    feature: Feature,
    features: Sequence[Feature],
    schema: Schema,
    without: Sequence[str] = (),
    swap: Swap | None = None,
) -> Lesson:
    """`without` names shared columns whose code is taken out, as if it were business logic."""
    lacking = frozenset(without) | (swap.columns if swap else set())
    own = replace(_own_files(feature), without=lacking)
    neighbours = Neighbours(own, neighbours_of(feature, features))
    own = replace(own, strangers=neighbours.strangers())
    table = next((each for each in schema.tables if each.name.lower() == own.table.lower()), None)
    texts = {each.path: feature.sources.text(each.path) for each in own.classes}
    texts = {path: swap.applied(text) for path, text in texts.items()} if swap else texts
    written = _columns(own, texts, neighbours, table)
    names = Names(written, neighbours, table)
    mappers = {path: Mapper(_document(own, path), written, names) for path in own.mappers}

    unusable = _unusable(
        written.code, Strings(written, names, neighbours, written), list(mappers.values())
    )
    convention = convention_of(written, neighbours, list(unusable))
    if not any(each.operation for each in convention.handlers):
        raise CannotFollowError(
            "each of its CRUD handlers depends on its own columns or on another feature"
        )

    columns = _columns(own, convention.texts, neighbours, table)
    code, strings = columns.code, Strings(columns, names, neighbours, written)
    handlers = description.handlers_in(code, convention.handlers)
    tests = {
        method: f'if "{description.operation_of(each)}" in operations'
        for method, each in handlers.items()
    }
    classes = Classes(columns, names, Others(code, neighbours), strings, tests)
    templates = {
        path: class_template(root, classes, names, code) for path, root in code.roots.items()
    }
    findings = list(strings.findings.values())
    for path, mapper in mappers.items():
        if mapper.dao in code.class_names:
            others = "".join(feature.sources.text(each) for each in mappers if each != path)
            kept = mapper.kept(
                {name for dao, name in convention.removed if dao == mapper.dao}, others
            )
            templates[path] = mapper.template(kept)
            findings += (mapper.findings[each] for each in kept)

    for path, template in templates.items():
        if left := checks.old_names(own, template):
            raise CannotFollowError(
                f"{path.rpartition('/')[2]} names {left[0]} in a way that cannot be changed"
            )
    if call := checks.dangling_call(code, classes.runs, convention.removed):
        raise CannotFollowError(f"{checks.quoted(call)} cannot do without its business logic")
    guarded = description.guards_of(code, handlers, classes)
    doubts = (
        *(f"what it does with {each}" for each in sorted(lacking) if bookkeeping.is_scope(each)),
        *map(checks.quoted, convention.lost),
        *(f"the condition `{text}`" for each in findings for text in each.lost),
        *checks.borrowed_rights(code, classes, neighbours),
        *checks.own_scopes(code),
        *checks.missing_guards(guarded, neighbours),
        *checks.outside_rules(own, strings.route[0]),
    )
    files = description.files_of(code, names, templates)
    if (
        any(
            not has_value(each.path.replace("{{", "\x01").rpartition("/")[2])
            for each in files.values()
        )
        or not strings.route[1]
    ):
        raise CannotFollowError("its route or one of its classes is not named after its entity")
    if len({each.path for each in files.values()}) < len(files):
        raise CannotFollowError("its classes are named after more than one entity")
    shared = [each for each in written.by_field.values() if each.part is Part.SHARED]
    stored = (each.name.lower() for each in table.columns) if table else ()
    unmapped = [
        each for each in stored if each not in written.by_name and bookkeeping.is_shared(each)
    ]
    in_sql = {name for each in findings for name in each.needs}
    needs, tested = classes.shared.needs | in_sql, classes.shared.tested | in_sql
    style = Style(
        files=tuple(files.values()),
        entity=files[own.entity.path].template,
        **description.key_of(written, table, feature.sources.text),
        needs=tuple(
            sorted(
                each.lower()
                for each in needs
                if not table or each.lower() in {c.name.lower() for c in table.columns}
            )
        ),
        scopes=tuple(sorted(each.lower() for each in tested if bookkeeping.is_scope(each))),
        shared=tuple(sorted({*(each.name.lower() for each in shared), *unmapped})),
        filtered=tuple(sorted(classes.filtered(*(e.filtered for e in mappers.values())))),
        one_word_names=own.needs_labels
        and any(_SELECTS_ALL.search(each) for each in templates.values()),
        without=tuple(sorted(filter(bookkeeping.is_shared, lacking))),
        area=names.area,
        prefixes=description.prefixes_of(own),
        route=as_pattern(strings.route[1]),
        date_type=description.date_type_of(written, neighbours),
        taken=description.names_taken(code),
        doubts=tuple(dict.fromkeys(doubts)),
        left_out=tuple(convention.left_out),
        endpoints=description.endpoints_of(guarded, strings),
        constants=description.constants_of(classes, names, strings),
    )
    declared = (each.name.lower() for each in shared if not each.inherited)
    dispensable = frozenset(filter(bookkeeping.is_shared, declared))
    inherited = frozenset(each.name.lower() for each in shared if each.inherited)
    texts = {files[path].template: as_jinja(text) for path, text in templates.items()}
    like = "-without-".join((feature.name, *([swap.old] if swap else ()), *without))
    return Lesson(like, style, texts, dispensable, inherited)


def _own_files(feature: Feature) -> OwnFiles:
    if not feature.controller.path.endswith(".java"):
        raise CannotFollowError("it is written in Kotlin")
    _require_syntax(feature.sources.files.parse(feature.controller.path))
    if not any(each.operation for each in feature.handlers):
        raise CannotFollowError(
            "it has no handler that lists, gets, creates, updates or deletes rows as data"
        )
    if feature.entity is None:
        raise CannotFollowError("it leads to no entity")
    own = OwnFiles(feature, feature.entity)
    for each in own.classes:
        if not each.path.endswith(".java"):
            raise CannotFollowError(f"{each.name} is written in Kotlin")
        _require_syntax(feature.sources.files.parse(each.path))
    return own


def _require_syntax(root: Element) -> None:
    if root.node.has_error or not root.types():
        raise CannotFollowError(
            f"{root.file.path} has a syntax error in line {error_line(root.node)}"
        )


def _columns(
    own: OwnFiles, texts: dict[str, str], neighbours: Neighbours, table: Table | None
) -> Columns:
    code = Code(own, texts)
    for path, root in code.roots.items():
        if root.node.has_error:
            raise CannotFollowError(f"{path} cannot be told apart from its business logic")
    columns = Columns(code, neighbours, table)
    if columns.key is None:
        raise CannotFollowError(f"{own.entity.name} has no key of one column")
    if not columns.own:
        raise CannotFollowError(f"{own.entity.name} has no column of its own")
    return columns


def _document(own: OwnFiles, path: str) -> Tag:
    try:
        return parse_xml(own.feature.sources.text(path))
    except ExpatError as error:
        raise CannotFollowError(f"{path} has a syntax error in line {error.lineno}") from error


def _unusable(code: Code, strings: Strings, mappers: Sequence[Mapper]) -> Iterator[Element]:
    """The methods whose SQL serves only this feature."""
    for mapper in mappers:
        methods = (
            each for name in sorted(mapper.unusable()) for each in code.methods.get(name, ())
        )
        yield from (each for each in methods if owner_of(each).name == mapper.dao)
    for annotation in code.find("annotation"):
        strings.sql(annotation)
        if annotation in strings.findings and strings.findings[annotation].is_unusable:
            yield annotation.enclosing(METHOD) or annotation
