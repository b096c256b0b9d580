"""Takes code out of a feature, together with all that cannot do without it."""

import re
from collections import defaultdict

from dbjavagenix_tui.codegen.house.business.statements import branches, fails, is_statement
from dbjavagenix_tui.codegen.house.printer import Printer
from dbjavagenix_tui.codegen.house.slice import guards
from dbjavagenix_tui.codegen.house.slice.code import CALLS
from dbjavagenix_tui.codegen.house.slice.columns import CONDITION, Columns
from dbjavagenix_tui.codegen.house.slice.runs import BLOCKS, Runs, links_around
from dbjavagenix_tui.java.elements import ANNOTATIONS, CALL, CONSTRUCTOR, FIELDS, METHOD, Element

_OPTIONAL_LINK = re.compile(
    rf"{CONDITION.pattern}|and(?:[A-Z]\w*)?|orderBy\w*|peek|sorted|filter|set[A-Z]\w*"
)
# What a converter's annotation can do without.
_HELPERS = ("uses", "imports")
_BUILT = re.compile(r"[bB]uilder\b|^new ")
_IN_MESSAGE = re.compile(r"append|format|formatted|debug|info|warn")
_VALUE = re.compile(
    r"String|[Ll]ong|int|Integer|[Bb]oolean|BigDecimal|\w*Date\w*|List|Set|Collection|Map"
)


class Removal(Printer):
    def __init__(self, columns: Columns, runs: Runs) -> None:
        super().__init__(columns.code.texts)
        self._columns, self._code, self._runs = columns, columns.code, runs
        self.gone: set[Element] = set()
        self.replaced: dict[Element, Element | str] = {}
        self.calls: dict[Element, list[Element]] = defaultdict(list)
        self.uses: dict[Element, list[Element]] = defaultdict(list)
        for call in self._code.find(*CALLS):
            for target in self._code.targets(call):
                self.calls[target].append(call)
        for name in self._code.find("identifier"):
            declared = self._code.variable(name)
            if declared and declared.child("name") != name:
                self.uses[declared.declaration].append(name)

    def is_gone(self, element: Element) -> bool:
        inner = element
        for each in (element, *element.ancestors()):
            stays = self.replaced.get(each)
            if each in self.gone or (stays is not None and each != inner and stays != inner):
                return True
            inner = each
        return False

    def drop(self, element: Element) -> None:
        """Takes out the smallest part around it that the rest can do without."""
        if self.is_gone(element):
            return
        inner = element
        for each in (element, *element.ancestors()):
            if each in self._runs.of and each.parent and each.parent.kind == "argument_list":
                return  # A loop will stand in its place.
            if self._took_out(each, inner):
                return
            inner = each

    def _took_out(self, each: Element, inner: Element) -> bool:
        parent = each.parent
        if parent is None:
            return True
        if (
            each.kind in ANNOTATIONS
            or each.kind == "import_declaration"
            or (each.kind == "element_value_pair" and each.text_of("key") in _HELPERS)
            or (parent.kind == "element_value_array_initializer" and len(parent.children) > 1)
        ):
            self.gone.add(each)
        elif each.kind in (METHOD, CONSTRUCTOR):
            self.drop_method(each)
        elif each.kind == "formal_parameter" and parent.parent:
            self._drop_parameter(parent.parent, parent.children.index(each))
        elif each.kind in FIELDS:
            self.drop_variable(each)
        elif is_statement(each):
            self._drop_statement(each, inner)
        else:
            return self._replaced_in_expression(each, inner, parent)
        return True

    def _replaced_in_expression(self, each: Element, inner: Element, parent: Element) -> bool:
        key, receiver = self._columns.key, each.child("object")
        if each.kind == CALL and receiver and inner != receiver:
            is_getter = each.name.startswith("get") and self._columns.accessed_by(each.name)
            if key and is_getter and _is_in_message(each) and self._has_key(receiver):
                # A message that names the row by a column of its own can name it by its key.
                getter = f"get{key.field[0].upper()}{key.field[1:]}"
                self.replaced[each] = f"{receiver.text}.{getter}()"
                return True
            is_built = _BUILT.search(receiver.text) and self._columns.accessed_by(each.name)
            is_alone = parent.kind == "expression_statement" and receiver.kind != CALL
            is_link = _OPTIONAL_LINK.fullmatch(each.name) or (is_built and each.arguments)
            is_query = re.search("Wrapper|Criteria|[bB]uilder|[qQ]uery|stream|^new ", receiver.text)
            if is_link and is_query and not (is_alone and len(list(links_around(each))) == 1):
                self.replaced[each] = receiver
                return True
        if each.kind == "binary_expression" and each.text_of("operator") == "||" and each != inner:
            test = each.enclosing("if_statement")
            # With one way less to get a right, the check is only stricter.
            method = each.enclosing(METHOD)
            grants = method and not test and re.match("can[A-Z]", method.name)
            if each not in self.replaced and (grants or (test and fails(branches(test)[0]))):
                self.replaced[each] = next(other for other in each.children if other != inner)
                return True
        if (plain := self._without_value(each)) and inner != plain:
            self.replaced[each] = plain
            return True
        if parent.kind == "argument_list" and (call := parent.parent):
            takers, at = self._code.parameters_for(call), parent.children.index(each)
            if at < len(takers) and self._is_optional(takers[at]):
                self.drop(takers[at].declaration)
                self.gone.add(each)
                return True
        return False

    def _without_value(self, choice: Element) -> Element | None:
        """In `kind == null ? all() : of(kind)`, the side for no value of a column of its own."""
        test = choice.child("condition") if choice.kind == "ternary_expression" else None
        found = test and re.fullmatch(r"\(?\w+\s*([=!])=\s*null\)?", test.text)
        if not (test and found and any(each.is_business for each in self._columns.within(test))):
            return None
        plain = choice.child("consequence" if found[1] == "=" else "alternative")
        return plain if plain and plain.kind == CALL and not self.is_gone(plain) else None

    def _has_key(self, receiver: Element) -> bool:
        return self._code.type_of(receiver) == self._code.entity.name

    def _is_optional(self, taker: Element) -> bool:
        """Whether the method that takes it may still have a job without it."""
        column = self._columns.by_field.get(taker.name)
        if column or re.fullmatch(r"ids?|\w+Ids?", taker.name):
            return bool(column and column.is_business)
        method = taker.enclosing(METHOD)
        is_one_of_several = method is not None and len(method.parameters) > 1
        return is_one_of_several and bool(_VALUE.fullmatch(taker.type_name))

    def drop_method(self, method: Element) -> None:
        family = [each for each in self._code.family(method) if each not in self.gone]
        self.gone.update(family)
        for call in (call for each in family for call in self.calls[each]):
            if self.gone.issuperset(self._code.targets(call)):
                self.drop(call.child("name") or call)

    def drop_variable(self, declaration: Element) -> None:
        self.gone.add(declaration)
        for use in self.uses[declaration]:
            self.drop(use)

    def _drop_parameter(self, method: Element, at: int) -> None:
        is_record = method.kind == "record_declaration"
        if method.kind == "lambda_expression":
            return self.drop(method)
        if method.kind == METHOD and self.overrides_a_library(method):
            return self.drop_method(method)
        others = [
            e.type_name
            for e in method.parameters
            if e not in self.gone and e != method.children_of("parameters")[at]
        ]
        overloads = (
            e
            for e in self._code.methods.get(method.name, ())
            if e.parent == method.parent and e != method
        )
        if any(
            [p.type_name for p in e.parameters if p not in self.gone] == others
            for e in overloads
            if e not in self.gone
        ):
            return self.drop_method(method)
        family = [method] if is_record else self._code.family(method)
        for each in family:
            self.drop_variable(each.children_of("parameters")[at])
        calls = (call for each in family for call in self.calls[each])
        for call in calls:
            if at < len(call.arguments):
                self.gone.add(call.arguments[at])
            else:
                self.drop(call)
        return None

    def overrides_a_library(self, method: Element) -> bool:
        return method.has_annotation("Override") and len(self._code.family(method)) == 1

    def _drop_statement(self, statement: Element, inner: Element) -> None:
        parent, kind = statement.parent, statement.kind
        if parent is None:
            return
        sides = branches(statement)
        if kind == "if_statement" and len(sides) == 2 and inner == statement.child("condition"):
            first, second = sides
            if fails(first) or fails(second) or second.kind == "if_statement":
                self.replaced[statement] = first if fails(second) else second
                return
        if kind in ("return_statement", "throw_statement", "break_statement", "continue_statement"):
            around = parent.parent if parent.kind in BLOCKS else parent
            if around and around.kind == "if_statement" and len(branches(around)) == 2:
                other = next(e for e in branches(around) if e not in (statement, parent))
                if not fails(other) and other not in self.gone:
                    self.replaced[around] = other
                    return
            self.drop(around or parent)
        elif kind == "local_variable_declaration":
            self.drop_variable(statement)
        else:
            self.gone.add(statement)
            self._drop_assigned(statement)

    def _drop_assigned(self, statement: Element) -> None:
        """A variable that nothing sets any more would give a wrong answer."""
        for assignment in statement.find("assignment_expression"):
            declared = self._code.variable(assignment.child("left") or assignment)
            if declared and declared.declaration.kind == "local_variable_declaration":
                uses = self.uses[declared.declaration]
                if not any(is_assigned(each) and not self.is_gone(each) for each in uses):
                    self.drop(declared.declaration)
                elif declared.child("value") is None and (
                    test := statement.enclosing("if_statement")
                ):
                    others = (e for e in branches(test) if e not in (statement, statement.parent))
                    if len(branches(test)) == 2:
                        self.replaced[test] = next(others)

    def settle(self) -> None:
        """Takes out what has become empty, unused, or unable to return."""
        size = -1
        kinds = METHOD, *_COMPOUND, "local_variable_declaration", "expression_statement"
        found = self._code.find(*kinds, "lambda_expression")
        places = [each for each in found if each.kind in kinds or _is_loop(each)]
        while size != (size := len(self.gone) + len(self.replaced)):
            for each in reversed(places):
                if not self.is_gone(each) and self._is_spent(each):
                    self.drop(each)

    def _is_spent(self, element: Element) -> bool:
        if element.kind == METHOD:
            body = element.child("body")
            if body is None or self._is_untouched(body):
                return False
            if element.text_of("type") == "void":
                return self._is_emptied(body)
            left = [each for each in body.children if not self.is_left_out(each)]
            works = len(left) > 1 or any(
                not self.is_gone(u) for p in element.parameters for u in self.uses[p]
            )
            works = works or any(each in self.replaced for each in body.find("ternary_expression"))
            return not self._returns(body) or (bool(element.parameters) and not works)
        if element.kind == "expression_statement":
            # Without its links, a chain of calls is a bare name.
            rest = element.children[0]
            while isinstance(inner := self.replaced.get(rest), Element):
                rest = inner
            return rest.kind == "identifier"
        if element.kind == "local_variable_declaration":
            uses = self.uses[element]
            is_unused = bool(uses) and all(self.is_gone(e) or self._only_fills(e) for e in uses)
            return is_unused and any(map(self.is_gone, uses)) and not self._may_act(element)
        if isinstance(stays := self.replaced.get(element), Element):
            return self._is_emptied(stays)
        sides = branches(element)
        emptied = [each for each in sides if self._is_emptied(each)]
        if len(sides) == 2 and emptied == sides[:1] and not fails(sides[1]):
            return False
        return (
            bool(emptied)
            and emptied[0] == sides[0]
            and not fails(sides[-1] if sides[1:] else element)
        )

    def _only_fills(self, use: Element) -> bool:
        call = use.parent
        return bool(call and call.child("object") == use and call.name in ("add", "addAll", "put"))

    def _may_act(self, local: Element) -> bool:
        """Whether what it is set to may write, refuse the caller, or find that a row is missing."""
        for call in local.find(CALL):
            bodies = "".join(each.text_of("body") for each in self._code.targets(call))
            is_plain = re.match(
                r"get|is|find|select|query|list|count|stream|map|to|of|collect|new", call.name
            )
            if re.search(r"[tT]hrow", bodies + call.name) or not (
                is_plain or self._columns.accessed_by(call.name)
            ):
                return True
            if guards.is_sensitive_text(self._code.own.masked(bodies)):
                return True
        return guards.is_sensitive(self._code, local)

    def _is_untouched(self, element: Element) -> bool:
        return not any(each in self.gone or each in self.replaced for each in element.find())

    def _is_emptied(self, statement: Element) -> bool:
        if statement.kind not in BLOCKS:
            return statement in self.gone
        return bool(statement.children) and all(each in self.gone for each in statement.children)

    def _returns(self, statement: Element) -> bool:
        if statement in self.gone:
            return False
        if isinstance(stays := self.replaced.get(statement), Element):
            return self._returns(stays)
        if statement.kind in BLOCKS:
            return any(map(self._returns, statement.children))
        sides = branches(statement)
        if statement.kind == "if_statement":
            return len(sides) == 2 and all(map(self._returns, sides))
        if statement.kind.startswith(("try", "synchronized")):
            caught = (e.child("body") or e for e in statement.children if e.kind == "catch_clause")
            return all(map(self._returns, (*sides, *caught)))
        return statement.kind in ("return_statement", "throw_statement", "switch_expression")

    def is_left_out(self, element: Element) -> bool:
        return element in self.gone

    def text(self, element: Element) -> str:
        stays = self.replaced.get(element)
        if isinstance(stays, str):
            return stays
        if stays is not None:
            return self._in_place_of(element, stays)
        if element.kind == "if_statement":
            first, *second = branches(element)
            if second and self._is_emptied(second[0]):
                head = self.text(element.child("condition") or element)
                gap = self.pieces(element)[0]
                body = "{ }" if first in self.gone else self.text(first)
                return f"{gap[0].gap}{head}{gap[1].gap}{body}"
            if first in self.gone:
                return f"if {self.text(element.children[0])} {{ }} else {self.text(second[0])}"
        return self.whole(element)

    def _in_place_of(self, old: Element, stays: Element) -> str:
        text = self.text(stays)
        if stays.kind != "block" or old.parent is None or old.parent.kind not in BLOCKS:
            return text
        outer, inner = (
            self.indent_of(old),
            self.indent_of(stays.children[0] if stays.children else old),
        )
        return text[1:-1].strip().replace(f"\n{inner}", f"\n{outer}")


_COMPOUND = (
    "if_statement",
    "for_statement",
    "enhanced_for_statement",
    "while_statement",
    "try_statement",
    "try_with_resources_statement",
)


def _is_loop(function: Element) -> bool:
    call = function.enclosing(CALL)
    return call is not None and call.name in ("forEach", "ifPresent", "peek")


def is_assigned(name: Element) -> bool:
    target = name.parent if name.parent and name.parent.child("field") == name else name
    assignment = target.parent if target else None
    return bool(
        assignment
        and assignment.kind == "assignment_expression"
        and assignment.child("left") == target
    )


def _is_in_message(getter: Element) -> bool:
    parent = getter.parent
    if parent and parent.kind == "binary_expression":
        return parent.text_of("operator") == "+" and '"' in parent.text
    call = parent.parent if parent and parent.kind == "argument_list" else None
    return bool(call and _IN_MESSAGE.fullmatch(call.name))
