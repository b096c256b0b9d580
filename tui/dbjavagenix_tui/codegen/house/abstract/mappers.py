"""Turns an XML mapper into a template."""

import re
from collections.abc import Collection
from itertools import count

from dbjavagenix_tui.codegen.house import bookkeeping
from dbjavagenix_tui.codegen.house.abstract.forms import forms_by_kind
from dbjavagenix_tui.codegen.house.abstract.names import Names
from dbjavagenix_tui.codegen.house.abstract.sql import OPAQUE, Findings, Sql
from dbjavagenix_tui.codegen.house.jinja_text import by_kind, if_has, inside, loop, value
from dbjavagenix_tui.codegen.house.slice.columns import Column, Columns, Part
from dbjavagenix_tui.codegen.house.slice.guards import is_sensitive_text
from dbjavagenix_tui.codegen.house.slice.xml import Tag
from dbjavagenix_tui.codegen.mapping.column_meanings import marks_deleted

STATEMENTS = ("select", "insert", "update", "delete")
_OPTIONAL = ("if", "when", "id", "result", "arg", "idArg")
_ATTRIBUTE = re.compile(r"""(\w+)(\s*=\s*)(["'])(.*?)\3""", re.DOTALL)
_FIRST_MARK = 0xE000


class Mapper:
    def __init__(self, document: Tag, columns: Columns, names: Names) -> None:
        self._document, self._columns, self._names = document, columns, names
        self._sql = Sql(columns, names, document.text, in_java=False)
        self.root = next(each for each in document.children if each.name == "mapper")
        self.dao = self.root.attributes["namespace"].rpartition(".")[2]
        self.parts = {e: e.attributes.get("id", "") for e in self.root.children if e.name != "!"}
        self.filtered: set[str] = set()
        """The kinds of column that its statements filter by."""
        self._texts: dict[Tag, str] = {}
        self.findings: dict[Tag, Findings] = {}
        for each in self.parts:
            self._sql.found = self.findings[each] = Findings()
            self._texts[each] = self._element(each, self._over(each))

    def _over(self, part: Tag) -> str:
        return "written" if part.name in ("insert", "update") else "columns"

    def unusable(self) -> set[str]:
        """The ids of the statements that serve only this feature."""
        statements = (each for each in self.parts if each.name in STATEMENTS)
        return {
            self.parts[e]
            for e in statements
            if any(self.findings[p].is_unusable for p in self.used_by([e]))
        }

    def used_by(self, parts: Collection[Tag]) -> list[Tag]:
        found = list(parts)
        for part in found:
            ids = {
                e.attributes.get(key)
                for e in part.walk()
                for key in ("refid", "resultMap", "extends")
            }
            found += (
                e
                for e, name in self.parts.items()
                if name in ids and e not in found and e.name not in STATEMENTS
            )
        return found

    def kept(self, removed: Collection[str], others: str) -> list[Tag]:
        """`others` is the text of the feature's other mappers, which may use its result maps."""
        unusable = self.unusable()
        statements = [
            e
            for e, name in self.parts.items()
            if e.name in STATEMENTS and name not in unusable and name not in removed
        ]
        is_first = next((each for each in self.parts if each.name == "resultMap"), None)
        shared = [
            e
            for e, name in self.parts.items()
            if e is is_first or e.name.startswith("cache") or f'.{name}"' in others
        ]
        return self.used_by([*statements, *shared])

    def template(self, kept: Collection[Tag]) -> str:
        parts, pending = [], ""
        for each in self.root.content:
            if isinstance(each, str) or each.name == "!":
                pending += each if isinstance(each, str) else self._names.words(each.text)
            else:
                parts += [pending, self._texts[each]] if each in kept else []
                pending = ""
        root = self._opening(self.root, None) + "".join(parts) + pending + self.root.closing
        return "".join(
            e if isinstance(e, str) else root if e is self.root else e.text
            for e in self._document.content
        )

    def _mentions(self, tag: Tag) -> set[Column]:
        found = set()
        for each in tag.walk():
            said = (each.attributes.get(key, "") for key in ("test", "property", "collection"))
            words = re.findall(r"(?<!criterion\.)(?<!criteria\.)\b(\w+)\b(?![.(])", " ".join(said))
            found |= set(filter(None, map(self._columns.by_field.get, words)))
            found |= self._sql.mentions(" ".join(e for e in each.content if isinstance(e, str)))
        return found

    def _element(self, tag: Tag, over: str, column: Column | None = None) -> str:
        if tag.name == "!":
            return self._names.words(tag.text, column)
        texts: dict[Tag, str] = {}
        content = self._with_runs(tag, over, texts) if column is None else tag.content
        marks, text, printed = count(_FIRST_MARK), "", {}
        for each in content:
            if isinstance(each, str):
                text += each.replace("<![CDATA[", "/*<![CDATA[*/").replace("]]>", "/*]]>*/")
            else:
                text += (mark := chr(next(marks)))
                printed[mark] = texts[each] if each in texts else self._element(each, over, column)
        is_update = over == "written" and tag.name == "where"
        text = self._sql.template(text, "columns" if is_update else over, column)
        text = text.replace("/*<![CDATA[*/", "<![CDATA[").replace("/*]]>*/", "]]>")
        inner = OPAQUE.sub(lambda found: printed.get(found[0], found[0]), text)
        return self._opening(tag, column) + inner + tag.closing

    def _with_runs(self, tag: Tag, over: str, texts: dict[Tag, str]) -> list[Tag | str]:
        """Its content, with one child for each run. `texts` gets what stands for such a child."""
        content: list[Tag | str] = []
        run: list[tuple[Column, Tag]] = []
        runs: list[tuple[str, list[tuple[Column, Tag]]]] = []
        for each in tag.content:
            if isinstance(each, str):
                content.append(each)
                run = [] if each.strip() else run
                continue
            is_nested = each.name in ("association", "collection")
            if each.name not in _OPTIONAL and not is_nested:
                content.append(each)
                continue
            found = self._mentions(each)
            column = next(iter(found)) if len(found) == 1 else None
            before = str(content.pop()) if content and isinstance(content[-1], str) else ""
            gap = before[len(before.rstrip()) :]
            content.append(before.rstrip())
            is_business = (
                is_nested
                or any(e.is_business for e in found)
                or self._sql.uses_gone_join(each.text)
            )
            if column and column.part is Part.OWN and not is_nested and self._is_for(each, column):
                if not run:
                    content.append(each)
                    runs.append((gap, run))
                run.append((column, each))
            elif is_business or self._names_unknown(each):
                is_scope = any(bookkeeping.is_scope(e.name) for e in found) or "${" in each.text
                if each.name in ("if", "when") and (is_scope or is_sensitive_text(each.text)):
                    self._sql.found.lost.append(" ".join(each.text.split()))
            else:
                content.append(each)
                texts[each] = self._shared(each, gap, over, found)
        for gap, members in runs:
            texts[members[0][1]] = self._loop(members, gap, over)
        return content

    def _names_unknown(self, tag: Tag) -> bool:
        return (
            "property" in tag.attributes
            and tag.attributes["property"] not in self._columns.by_field
        )

    def _is_for(self, tag: Tag, column: Column) -> bool:
        """Whether it is there for that column's value, and is no search for a word in it."""
        said = tag.attributes.get("test") or tag.attributes.get("property", "")
        return (
            bool(re.search(rf"\b{column.field}\b", said))
            and not self._sql.uses_gone_join(tag.text)
            and "<foreach" not in tag.text
        )

    def _shared(self, tag: Tag, gap: str, over: str, found: set[Column]) -> str:
        shared = sorted({each.name for each in found if each.part is Part.SHARED})
        needed = set(self._sql.found.needs)
        text = gap + self._element(tag, over)
        is_filter = tag.name in ("if", "when") and over != "written"
        narrows = [e for e in shared if is_filter and (bookkeeping.is_scope(e) or marks_deleted(e))]
        self._sql.found.needs = needed | set(narrows)
        return inside(if_has(*shared), text, lines="\n" in gap)

    def _loop(self, members: list[tuple[Column, Tag]], gap: str, over: str) -> str:
        is_filter = members[0][1].name in ("if", "when") and over != "written"
        samples = [(column.kind, gap + self._element(tag, over, column)) for column, tag in members]
        if is_filter:
            self.filtered.update(kind for kind, _ in samples)
        forms = by_kind(forms_by_kind(samples, is_optional=is_filter), lines="\n" in gap)
        return (
            inside(loop("filters" if is_filter else over), forms, lines="\n" in gap)
            if forms
            else ""
        )

    def _opening(self, tag: Tag, column: Column | None) -> str:
        names, key = self._names, self._columns.key
        is_key = key is not None and tag.attributes.get("property") == key.field

        def attribute(found: re.Match[str]) -> str:
            name, text = found[1], found[4]
            if name == "typeHandler" and column:
                return ""
            if name == "jdbcType" and (column or is_key):
                text = value("p.jdbc" if column else "key.jdbc")
            elif name in ("column", "keyColumn") and (column or (key and text == key.name != "id")):
                text = value("p.column" if column else "key.column")
            elif name == "javaType" and column:
                text = value("p.qualified_type")
            elif (
                "." in text
                and re.fullmatch(r"[\w.$]+", text)
                and name not in ("test", "keyProperty", "collection")
            ):
                text = names.qualified(text)
            elif name not in ("column", "open", "close", "prefix", "suffix", "prefixOverrides"):
                text = self._sql.expression(text, column)
            return f"{name}{found[2]}{found[3]}{text}{found[3]}"

        return _ATTRIBUTE.sub(attribute, tag.opening)
