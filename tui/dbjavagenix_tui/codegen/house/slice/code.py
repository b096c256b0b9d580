"""The parsed classes of a feature, and which of them a name or a call refers to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from dbjavagenix_tui.codegen.house.slice.files import OwnFiles
from dbjavagenix_tui.java.elements import CALL, CONSTRUCTOR, METHOD, NEW, TYPES, Element
from dbjavagenix_tui.java.scopes import class_of, lineage, variable
from dbjavagenix_tui.java.syntax import simple_name

REFERENCE = "method_reference"
SUPER_CALL = "explicit_constructor_invocation"
CALLS = (CALL, NEW, REFERENCE, SUPER_CALL)
NAMES = ("identifier", "type_identifier")
STRING = "string_literal"
_DECLARATIONS = (*TYPES, METHOD, CONSTRUCTOR, "variable_declarator", "formal_parameter")
_BINDINGS = ("enhanced_for_statement", "instanceof_expression", "enum_constant", "resource")
_WORD = re.compile(r"\w+")


class Code:
    """`texts` has the source of each class, by path."""

    def __init__(self, own: OwnFiles, texts: Mapping[str, str]) -> None:
        self.own, self.texts = own, dict(texts)
        self.files = own.feature.sources.files_with(texts)
        self.roots = {path: self.files.parse(path) for path in texts}
        self.classes = [each for root in self.roots.values() for each in root.types()]
        self.class_names = {each.name for each in self.classes}
        self.entity = self.class_at(own.entity.path)
        self.controller = self.class_at(own.feature.controller.path)
        self.methods: dict[str, list[Element]] = defaultdict(list)
        for owner in self.classes:
            for each in owner.members:
                if each.kind in (METHOD, CONSTRUCTOR):
                    self.methods[each.name].append(each)
        self._lineages = {each: lineage(each) for each in self.classes}
        self._targets: dict[Element, list[Element]] = {}
        self._variables: dict[Element, Element | None] = {}

    def class_at(self, path: str) -> Element:
        return self.roots[path].types()[0]

    def find(self, *kinds: str) -> Iterator[Element]:
        """In the classes, and so not in the imports."""
        for root in self.roots.values():
            for each in root.children:
                if each.kind in TYPES:
                    yield from each.find(*kinds)

    def declared_names(self) -> set[str]:
        """With the accessors that Lombok may write."""
        names = {each.name for each in self.find(*_DECLARATIONS, *_BINDINGS)}
        for each in self.find("lambda_expression"):
            if (bound := each.child("parameters")) and bound.kind != "formal_parameters":
                names.update(_WORD.findall(bound.text))
        fields = (field.name for each in self.classes for field in each.fields)
        return names | {
            verb + f[:1].upper() + f[1:] for f in fields for verb in ("get", "set", "is")
        }

    def variable(self, name: Element) -> Element | None:
        """The declaration that an identifier names, or that it is the name of."""
        if name not in self._variables:
            self._variables[name] = _variable(name)
        return self._variables[name]

    def type_of(self, expression: Element) -> str | None:
        """As it is written. None where the source does not show it."""
        if expression.kind in (NEW, "cast_expression"):
            return expression.text_of("type")
        if expression.kind in ("this", "super"):
            return owner_of(expression).name
        if expression.kind == CALL:
            return next((each.text_of("type") for each in self.targets(expression)), None)
        if expression.kind not in (*NAMES, "field_access"):
            return None
        if declared := self.variable(expression.child("field") or expression):
            written = declared.declaration.text_of("type") or declared.text_of("right")
            # A base class may hold the DAO in a field whose type its subclass gives.
            generic = owner_of(declared).children_of("type_parameters")
            variables = (each.children[0].text for each in generic)
            return written if written not in ("", "var", *variables) else None
        return expression.text if simple_name(expression.text)[:1].isupper() else None

    def is_own(self, receiver: Element | None) -> bool | None:
        """Whether it is one of the feature's objects. None if it may be."""
        if receiver is None:
            return True
        if (written := self.type_of(receiver)) is not None:
            return simple_name(written) in self.class_names
        while receiver.kind == CALL and (inner := receiver.child("object")):
            if any(self.names_own(self.type_of(each) or "") for each in receiver.arguments):
                return None
            receiver = inner
        written = self.type_of(receiver)
        if written is None:
            return False if receiver.kind == CALL and not receiver.arguments else None
        return None if self.names_own(written) else False

    def names_own(self, text: str) -> bool:
        return not self.class_names.isdisjoint(_WORD.findall(text))

    def targets(self, call: Element) -> list[Element]:
        """The feature's methods that a call may run, with those that they implement."""
        if call not in self._targets:
            self._targets[call] = []
            name, owners = self._looked_up(call)
            count = None if call.kind == REFERENCE else len(call.arguments)
            self._targets[call] = [
                each
                for each in self.methods.get(name, ())
                if count in (None, len(each.children_of("parameters")))
                or "..." in each.text_of("parameters")
                if owner_of(each) in owners
            ]
            self._targets[call] = [
                e for e in self._targets[call] if self._takes(e, call)
            ] or self._targets[call]
        return self._targets[call]

    def _takes(self, method: Element, call: Element) -> bool:
        """Tells overloads apart, as far as the arguments' types are known."""
        around = call.enclosing(METHOD)
        if around and receiver_of(call) is None and method in self.family(around):
            return False
        pairs = zip(call.arguments, method.parameters, strict=False)
        types = ((simple_name(self.type_of(a) or ""), p.type_name) for a, p in pairs)
        return all(not given or given == taken for given, taken in types)

    def _looked_up(self, call: Element) -> tuple[str, list[Element]]:
        if call.kind == SUPER_CALL:
            owner = owner_of(call)
            parents = [simple_name(each.text) for each in owner.supertypes]
            return (
                parents[0] if parents and "super" in call.text[:6] else owner.name
            ), self.classes
        receiver = receiver_of(call)
        if call.kind == NEW or call.text.endswith("::new"):
            return call.type_name or call.children[0].text, self.classes
        name = call.name or call.children[-1].text
        if receiver is None:
            return name, self._kin(each for each in call.ancestors() if each.kind in TYPES)
        if self.is_own(receiver) is False:
            return name, []
        written = simple_name(self.type_of(receiver) or "")
        owners = self._kin(e for e in self.classes if e.name == written or not written)
        if not written and receiver.kind == "identifier" and not self._is_local(receiver):
            # An inherited field holds the DAO, whose methods may be named as the service's are.
            owners = [each for each in owners if each not in self._kin([owner_of(call)])]
        return name, owners

    def _is_local(self, name: Element) -> bool:
        declared = self.variable(name)
        return declared is not None and declared.declaration.kind != "field_declaration"

    def _kin(self, owners: Iterable[Element]) -> list[Element]:
        """With their parents, and with their children."""
        found = [each for each in owners if each in self._lineages]
        children = [e for e, line in self._lineages.items() if any(o in line for o in found)]
        return [*children, *(parent for each in found for parent in self._lineages[each])]

    def family(self, method: Element) -> list[Element]:
        """A method, with those that it overrides and that override it."""
        kin, types = self._kin([owner_of(method)]), [each.type_name for each in method.parameters]
        return [
            each
            for each in self.methods.get(method.name, [method])
            if owner_of(each) in kin and [p.type_name for p in each.parameters] == types
        ] or [method]

    def parameters_for(self, call: Element) -> list[Element]:
        """What takes each of its arguments: a parameter, or a field that Lombok sets."""
        if targets := self.targets(call):
            return targets[0].parameters
        owner = class_of(call.text_of("type"), call) if call.kind == NEW else None
        fields = owner.fields if owner and owner in self._lineages else []
        fields = [each for each in fields if "static" not in each.declaration.modifiers]
        return fields if len(fields) == len(call.arguments) else []


def owner_of(element: Element) -> Element:
    return element.enclosing(*TYPES) or element


def receiver_of(call: Element) -> Element | None:
    return call.children[0] if call.kind == REFERENCE else call.child("object")


def call_named_by(name: Element) -> Element | None:
    """The call or method reference whose method an identifier names."""
    parent = name.parent
    if parent and parent.kind == CALL and parent.child("name") == name:
        return parent
    is_referred = parent and parent.kind == REFERENCE and parent.children[0] != name
    return parent if is_referred else None


def _variable(name: Element) -> Element | None:
    parent = name.parent
    if parent is None or name.kind != "identifier" or call_named_by(name):
        return None
    if parent.child("name") == name or parent.child("key") == name:
        is_variable = parent.kind in ("variable_declarator", "formal_parameter", *_BINDINGS)
        return parent if is_variable else None
    return variable(parent if parent.child("field") == name else name)
