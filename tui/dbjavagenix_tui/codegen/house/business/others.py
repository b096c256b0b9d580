"""Tells what a feature uses of the project's other classes: a convention, or another feature."""

import re

from dbjavagenix_tui.codegen.house.slice import guards
from dbjavagenix_tui.codegen.house.slice.code import Code, call_named_by, owner_of, receiver_of
from dbjavagenix_tui.codegen.house.slice.neighbours import Neighbours
from dbjavagenix_tui.java.elements import ANNOTATIONS, METHOD, Element
from dbjavagenix_tui.java.scopes import class_of, lineage

_OF_A_FEATURE = re.compile(
    r"(?:Service|Mapper(?:Ex)?|Dao|DAO|Repository|Manager|Client|Api|DTO|Dto|VO|Vo|VM|DO|PO|Entity"
    r"|Example|Factory|UseCase|Port|Convert(?:er)?|Request|Response|Form|Model)$"
)
_CONSTANT = re.compile(r"[A-Z][A-Z\d_]+")


class Others:
    def __init__(self, code: Code, neighbours: Neighbours) -> None:
        self._code, self._neighbours = code, neighbours
        self._sources = code.own.feature.sources
        self._foreign: dict[str, bool] = {}

    def is_business(self, name: Element) -> bool:
        """Whether an identifier names what only this feature has a use for."""
        own, text = self._code.own, name.text
        if call := call_named_by(name):
            return self._calls_another(call, text)
        if text in self._code.class_names or self.constant(name):
            return False
        if text in self._sources.by_name and text[0].isupper() and class_of(text, name):
            if own.names_it(text) and not self._neighbours.say(text, share=0.5):
                return True
            # A field is judged by the calls that are made on it.
            is_injected = name.enclosing("field_declaration", "constructor_declaration")
            is_bean = self._sources.by_name[text][0].bean or not self._is_data(text)
            is_exempt = (
                (is_injected and is_bean) or self._in_guard(name) or name.enclosing("superclass")
            )
            return self._is_foreign(text) and not (is_exempt or self._neighbours.say(text))
        declared = self._code.variable(name)
        is_shared = declared is not None and declared.file.path not in self._code.texts
        return is_shared and own.names_it(text)

    def constant(self, name: Element) -> Element | None:
        """The constant that a shared class has for this feature, if the identifier names one."""
        if not (_CONSTANT.fullmatch(name.text) and self._code.own.names_it(name.text)):
            return None
        declared = self._code.variable(name)
        if declared is None or declared.file.path in self._code.texts:
            return None
        return None if self._neighbours.say(f".{name.text}", share=0.5) else declared

    def _calls_another(self, call: Element, method: str) -> bool:
        owner = self._owner(call)
        if owner is None or owner.name in self._code.class_names:
            return False
        # The neighbours may use `Dish::getCategoryId` too, as they are the ones that refer to it.
        if owner.name in self._sources.entities and self._code.own.names_it(method):
            return True
        if self._neighbours.say(owner.name, method, share=0.5):
            return False
        signatures = (
            each.text_of("type") + each.text_of("parameters")
            for parent in lineage(owner)
            for each in parent.members
            if each.kind == METHOD and each.name == method
        )
        if self._code.own.names_it(method) or any(map(self._code.names_own, signatures)):
            return True
        is_usual = self._neighbours.say(owner.name, method) or self._in_guard(call)
        return self._is_foreign(owner.name) and not is_usual

    def _owner(self, call: Element) -> Element | None:
        receiver = receiver_of(call)
        written = receiver and self._code.type_of(receiver)
        return class_of(written, call) if written else None

    def may_check(self, call: Element) -> bool:
        """Whether another class's method that it runs may refuse the caller."""
        owner = self._owner(call)
        if owner is None or owner.name in self._code.class_names:
            return False
        names = (owner.name, f"{owner.name}Impl", f"{owner.name[1:]}Impl")
        paths = (each.path for name in names for each in self._sources.by_name.get(name, ()))
        methods = (
            m for p in paths if p.endswith(".java") for m in self._code.files.parse(p).find(METHOD)
        )
        bodies = (each.text for each in methods if each.name == call.name)
        return any("throw" in each and guards.is_sensitive_text(each) for each in bodies)

    def _is_foreign(self, name: str) -> bool:
        if name not in self._foreign:
            entities = self._sources.entities
            stems = (
                name[start:end]
                for start in (0, 1)
                for end in range(3, len(name))
                if name[end].isupper()
            )
            has_stem = _OF_A_FEATURE.search(name) and any(each in entities for each in stems)
            self._foreign[name] = bool(has_stem) or name in entities
        return self._foreign[name]

    def _is_data(self, name: str) -> bool:
        return not re.search("Service|Mapper|Dao|DAO|Repo|Manager|Client|Api|UseCase|Port", name)

    def _in_guard(self, element: Element) -> bool:
        for each in (element, *element.ancestors()):
            if (
                each.kind.endswith(("_statement", "_declaration", "_parameter"))
                or each.kind in ANNOTATIONS
            ):
                part = each.child("condition") or each.child("parameters") or each
                is_inside = each.kind != "class_declaration" and owner_of(each) != each
                return (is_inside and guards.is_sensitive(self._code, part)) or _is_caller(each)
        return False


def _is_caller(parameter: Element) -> bool:
    return parameter.kind == "formal_parameter" and parameter.type_name.endswith("User")
