"""The annotations and the comment that a run of members gives each column."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from dbjavagenix_tui.codegen.house.abstract.forms import commonest
from dbjavagenix_tui.codegen.house.jinja_text import Item, separated, value
from dbjavagenix_tui.codegen.house.slice.code import STRING
from dbjavagenix_tui.codegen.house.slice.columns import Column
from dbjavagenix_tui.codegen.house.spelling import shared_start
from dbjavagenix_tui.java.elements import Element
from dbjavagenix_tui.java.scopes import qualified

_REQUIRED = ("NotNull", "NotBlank", "NotEmpty")
_MAPPINGS = {"Column": "name", "TableField": "value"}
_DOCUMENTS = re.compile(r"Schema|ApiModelProperty|Excel(?:Property)?|Comment")
_OF_ONE_COLUMN = re.compile(
    r"Min|Max|Decimal\w+|Digits|Pattern|Email|Positive\w*|Past\w*|Future\w*|Range|URL|Enumerated"
    r"|Lob|Convert|Type|Jdbc\w+|JsonIgnore|JsonProperty|Default|ColumnDefault|.*(?:Enum|Dict).*"
)
_LABELLED = re.compile('@\\w+\\("(?:(?!\x01p\\.)[^"])*"\\)')
_FORMATS = ("JsonFormat", "DateTimeFormat")


class Mark(NamedTuple):
    text: str
    test: str = ""
    """Which columns get it."""


class Use(NamedTuple):
    column: Column
    annotation: Element


class Annotations:
    """`show` gives the template of a part of one column's code. `imports` gets what is added."""

    def __init__(
        self,
        members: Sequence[tuple[Column, Element]],
        show: Callable[[Element, Column], str],
        imports: set[str],
    ) -> None:
        self._members, self._show, self._imports = members, show, imports
        self._uses: dict[str, list[Use]] = defaultdict(list)
        for column, member in members:
            for each in member.annotations:
                self._uses[each.name].append(Use(column, each))

    def has(self, name: str) -> bool:
        return name in self._uses

    def marks(self) -> Iterator[Mark]:
        required = [name for name in self._uses if name in _REQUIRED]
        for name, uses in self._uses.items():
            if name in required:
                yield from self._required(required) if name == required[0] else ()
            elif name in ("Size", "Length"):
                if limits := [
                    each for each in uses if "max" in dict(each.annotation.named_arguments)
                ]:
                    maximum = Item(f"max = {value('p.length')}")
                    lowest = [Item("min = 0")] * all("min = 0" in e.annotation.text for e in limits)
                    yield Mark(
                        _written(name, [*lowest, maximum, *self._message(limits)]), "p.length"
                    )
            elif name in _MAPPINGS:
                yield self._mapping(name, uses)
            elif name in _FORMATS:
                if times := [each for each in uses if each.column.kind == "time"]:
                    kind = times[0].column.type.rpartition(".")[2]
                    yield Mark(times[0].annotation.text, f'p.type == "{kind}"')
            elif _DOCUMENTS.fullmatch(name) and len(uses) * 2 >= len(self._members):
                yield Mark(
                    self._documentation(name, uses), "not p.secret" * name.startswith("Excel")
                )
            elif not _OF_ONE_COLUMN.fullmatch(name):
                yield from self._usual(uses)

    def _required(self, names: list[str]) -> Iterator[Mark]:
        for_text = next((each for each in reversed(_REQUIRED) if each in names), "NotNull")
        uses = [each for name in names for each in self._uses[name]]
        package = qualified(names[0], uses[0].annotation).rpartition(".")[0]
        if not package:
            imports = uses[0].annotation.file.imports
            package = next((each[:-2] for each in imports if each.endswith("constraints.*")), "")
        else:
            self._imports.add(
                f"{package.partition('.validation.')[0]}.validation.constraints.NotNull"
                if ".validation." in package
                else "javax.validation.constraints.NotNull"
            )
        message = self._message(uses)
        if for_text == "NotNull":
            yield Mark(_written("NotNull", message), "p.required")
        else:
            yield Mark(_written(for_text, message), 'p.required and p.kind == "text"')
            yield Mark(_written("NotNull", message), 'p.required and p.kind != "text"')

    def _message(self, uses: list[Use]) -> list[Item]:
        """What the messages end in, after the words for their columns."""
        texts = []
        for each in uses:
            arguments = dict(each.annotation.named_arguments)
            if (message := arguments.get("message")) and message.kind == STRING:
                limit = arguments["max"].text if "max" in arguments else "\0"
                texts.append(message.text[1:-1].replace(limit, "\0").strip())
        ending = "".join(shared_start(each[::-1] for each in texts))[::-1]
        if known := re.search(
            r"(?:长度)?不能.*|不可.*|最多.*| (?:is|must|can|should|may|es|est|ist) .*",
            commonest(texts or [""]),
        ):
            ending = known[0]
        elif len(set(texts)) < 2 or len(ending) < 4 or (ending.isascii() and ending[0] != " "):
            return []
        ending = ending.replace("\0", value("p.length"))
        return [Item(f'message = "{value("p.label")}{ending}"')]

    def _mapping(self, name: str, uses: list[Use]) -> Mark:
        keys = {key for each in uses for key, _ in each.annotation.named_arguments}
        is_named = sum(
            _MAPPINGS[name] in dict(e.annotation.named_arguments) for e in uses
        ) * 2 > len(self._members)
        if name == "TableField":
            key = "value = " * any("value" in each.annotation.text for each in uses)
            return Mark(
                f'@TableField({key}"{value("p.sql_string")}")', "" if is_named else "p.renamed"
            )
        items = [
            Item(f'name = "{value("p.sql_string")}"'),
            *[Item("nullable = false", "if not p.nullable")] * ("nullable" in keys),
            *[Item(f"length = {value('p.length')}", "if p.length")] * ("length" in keys),
            Item("insertable = false, updatable = false", "if p.read_only"),
        ]
        return Mark(_written(name, items), "" if is_named else "p.renamed or p.read_only")

    def _documentation(self, name: str, uses: list[Use]) -> str:
        values: dict[str, list[Element]] = defaultdict(list)
        for each in uses:
            for key, argument in each.annotation.named_arguments:
                values[key].append(argument)
        items: list[Item] = []
        for key, seen in values.items():
            start = (
                f"{key} = "
                if seen[0].parent and seen[0].parent.kind == "element_value_pair"
                else ""
            )
            if key in ("description", "value", "name", "title") and seen[0].kind == STRING:
                if not any(value("p.label") in each.text for each in items):
                    items.append(Item(f'{start}"{value("p.label")}"'))
            elif key in ("required", "requiredMode") and re.search(
                r"true|\.REQUIRED|^REQ", seen[0].text
            ):
                items.append(Item(start + seen[0].text, "if p.required"))
            elif len(seen) == len(uses) > 1 and len({each.text for each in seen}) == 1:
                items.append(Item(start + seen[0].text))
        if len(items) > 1 and items[0].text.startswith('"'):
            items[0] = Item(f"value = {items[0].text}")
        return _written(name, items)

    def _usual(self, uses: list[Use]) -> Iterator[Mark]:
        """One that most columns have, in the form that those of each kind give it."""
        if len(uses) * 2 <= len(self._members) or (
            len(uses) == 1
            and uses[0].annotation.name != "Query"
            and uses[0].annotation.name != "Param"
        ):
            return
        shown = [(each.column.kind, self._show(each.annotation, each.column)) for each in uses]
        if len({form for _, form in shown}) > 1 and all(_LABELLED.fullmatch(f) for _, f in shown):
            yield Mark(f'@{uses[0].annotation.name}("{value("p.label")}")')
            return
        texts, others = (
            [form for kind, form in shown if (kind == "text") is is_text and kind != "time"]
            for is_text in (True, False)
        )
        if (
            texts
            and not others
            and not re.search("(?i)like|contain|trim|xss|blank", "".join(texts))
        ):
            others = texts
        if texts and others and commonest(texts) == commonest(others):
            yield Mark(commonest(texts))
            return
        yield from [Mark(commonest(texts), 'p.kind == "text"')] if texts else ()
        yield from [Mark(commonest(others), 'p.kind != "text"')] if others else ()


def _written(name: str, arguments: list[Item]) -> str:
    return f"@{name}({separated(arguments, ', ')})" if arguments else f"@{name}"


def comment_for(comments: Sequence[str]) -> str:
    """A comment like those that most of a run's members have, which says the column's label."""
    written = [each for each in comments if each.strip()]
    if len(written) * 2 <= len(comments):
        return ""
    usual = min(written, key=lambda each: each.count("\n"))
    found = re.match(r"(/\*+[\s*]*|//\s*)[^\n]*?(\s*\*/\s*\Z|\n)", usual)
    if found is None:
        return ""
    end = re.search(r"\s*\*/\s*\Z|\s*\Z", usual)
    return found[1] + value("p.label") + (end[0] if end else "")
