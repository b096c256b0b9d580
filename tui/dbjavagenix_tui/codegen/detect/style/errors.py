"""Learns what the project throws for a missing row, and whether its own handler answers."""

import re
from collections.abc import Iterator, Sequence

from dbjavagenix_tui.codegen.detect.style.handlers import evidence
from dbjavagenix_tui.codegen.detect.style.model import Learned, NotLearned
from dbjavagenix_tui.codegen.detect.style.own_words import OwnWords, commonest
from dbjavagenix_tui.codegen.detect.style.snippets import declared_type, or_none, overloads
from dbjavagenix_tui.codegen.detect.style.wrappers import short
from dbjavagenix_tui.java.elements import CALL, NEW, Element, JavaFiles
from dbjavagenix_tui.java.expressions import origin, string_of, type_of
from dbjavagenix_tui.java.scopes import (
    callee,
    class_of,
    inherits,
    lineage,
    name_of,
    variable,
)
from dbjavagenix_tui.java.syntax import simple_name
from dbjavagenix_tui.project.model import Project

_MISSING = re.compile(r"==\s*null|null\s*==|\bis(Null|Empty)\(|!\s*[\w.]*(exists\w*|isPresent)\(")
_LOOKUP = re.compile(
    r"(?i:mapper|repo|repository|dao|service)\.(find|select|get|query|load|exists)|[bB]yId\("
)
_ASSERTION = re.compile(r"(?i)null|exist|found")
_SAYS_MISSING = re.compile(r"(?i)not.?(found|exist)|不存在|未找到|找不到")
_GENERAL = re.compile(r"((DATA|RESOURCE|RECORD|ENTITY|OBJECT)_)?NOT_(FOUND|EXISTS?)(_ERROR)?")
_MESSAGE = re.compile(r"(?i).*(message|msg|reason|detail).*|s")
_GENERAL_WORDS = {
    "Resource",
    "Entity",
    "Data",
    "Record",
    "Service",
    "Business",
    "Api",
    "App",
    "Base",
}
_ADVICE = ("ControllerAdvice", "RestControllerAdvice")


def learn_error_handler(project: Project, files: JavaFiles) -> Iterator[Learned]:
    advices = [each for each in project.types if set(_ADVICE) & set(each.annotations)]
    for owner in filter(None, (files.class_named(each.qualified_name) for each in advices)):
        limits = {k: v for name in _ADVICE for k, v in (owner.annotation(name) or {}).items()}
        members = (member for each in lineage(owner) for member in each.members)
        count = sum(each.has_annotation("ExceptionHandler") for each in members)
        answers = count or inherits(owner, "ResponseEntityExceptionHandler")
        if answers and all(_covers_all(*each, project) for each in limits.items()):
            seen = f"{count} exception handlers in {owner.name}.java"
            text = f"{owner.name} answers for exceptions"
            yield Learned("style:error_handler", text, seen, {"error_handler": False})
            return


def _covers_all(key: str, value: Element, project: Project) -> bool:
    if key == "annotations":
        return "RestController.class" in value.text
    packages = map(string_of, value.find("string_literal"))
    return any(f"{project.application.package}.".startswith(f"{each}.") for each in packages)


def learn_not_found(
    project: Project, classes: Sequence[tuple[Element, OwnWords]]
) -> Iterator[Learned | NotLearned]:
    """`classes` are the features' services and controllers."""
    sites = [(thrown, own, owner) for owner, own in classes for thrown in _thrown(owner)]
    telling = [each for each in sites if _SAYS_MISSING.search(_words_around(each[0]))]
    sites = telling or sites
    if not sites:
        return
    is_chinese = any(re.search("[一-鿿]", _words_around(each[0])) for each in sites)
    message = '"{comment}不存在"' if is_chinese else '"{comment} not found"'
    constants = _general_constants(project, sites[0][0].file.files)
    # What is named after one feature may be thrown by another, and is still not ours to throw.
    stems = {own.name for _, own in classes} - _GENERAL_WORDS
    named = re.compile(rf"\.({'|'.join(map(re.escape, stems)) or '$'})[A-Z]\w*Exception\b")
    found = [
        (text, owner)
        for thrown, own, owner in sites
        if (text := _as_written(thrown, own, message, constants) or _rebuilt(thrown, own, message))
        and not named.search(text)
    ]
    if len(found) * 3 < len(sites):
        thrown, _, owner = sites[0]
        made = short(thrown.text.partition("(")[0].removeprefix("new "))
        yield NotLearned("not_found", f"{made} in {owner.name} needs something of its own feature.")
        return
    text, count = commonest(text for text, _ in found)
    example = next(owner for other, owner in found if other == text)
    seen = evidence(count, len(sites), "checks for a missing row", example)
    yield Learned(
        "style:not_found", f"A missing row throws {short(text)}", seen, {"not_found": text}
    )


def _words_around(thrown: Element) -> str:
    return " ".join((thrown.text, *(origin(each).text for each in thrown.arguments)))


def _thrown(owner: Element) -> Iterator[Element]:
    for statement in owner.find("if_statement"):
        condition = statement.child("condition")
        if condition and _MISSING.search(condition.text) and _is_looked_up(condition):
            yield from _throws(statement)
    for call in owner.find(CALL):
        arguments = call.arguments
        if call.name == "orElseThrow" and arguments:
            body = arguments[0].child("body") or arguments[0]
            ends = body.find("return_statement", "throw_statement")
            yield next((each.children[0] for each in ends if each.children), body)
        elif _ASSERTION.search(call.name) and arguments and call.text[0].isupper():
            helper = callee(call) if _is_looked_up(arguments[0]) else None
            for statement in helper.find("if_statement") if helper else ():
                yield from _throws(statement)


def _throws(statement: Element) -> Iterator[Element]:
    body = statement.child("consequence") or statement
    for each in body.children if body.kind == "block" else [body]:
        if each.kind == "throw_statement":
            yield each.children[0]


def _is_looked_up(checked: Element) -> bool:
    declarations = filter(None, map(variable, checked.find("identifier")))
    return any(_LOOKUP.search(each.text) for each in (checked, *declarations))


def _exception(thrown: Element) -> Element | None:
    """Its class, if that is the project's."""
    if thrown.kind == "method_reference":
        return class_of(thrown.children[0].text, thrown)
    written = declared_type(thrown)
    return class_of(written.text, written) if written else None


def _is_for_all(owner: Element, own: OwnWords) -> bool:
    """Whether any service can throw it, with no `throws`."""
    parents = {simple_name(t.text) for each in lineage(owner) for t in each.supertypes}
    is_checked = parents & {"Exception", "Throwable", "IOException"}
    return "public" in owner.modifiers and not is_checked and not own.are_in(owner.name)


def _as_written(
    thrown: Element, own: OwnWords, message: str, constants: dict[str, str]
) -> str | None:
    owner = _exception(thrown)
    if thrown.kind not in (NEW, CALL) or (owner and not _is_for_all(owner, own)):
        return None
    if thrown.type_name == "Exception" or (thrown.kind == CALL and not overloads(thrown)):
        return None
    arguments = thrown.arguments

    def hole(part: Element) -> str | None:
        if part not in arguments:
            return None
        if part.kind == "class_literal" and part.text == f"{own.name}.class":
            return "{entity}.class"
        if part.kind == "identifier" and part.text in ("id", "key"):
            return "{key}"
        value = origin(part)
        if value.kind == "string_literal" and re.fullmatch(r'"[\w.-]*"', value.text, re.ASCII):
            patterns = own.patterns(value.text)
            return min(patterns, key=lambda each: ":camel" not in each, default=None)
        if value.kind == "string_literal" and (patterns := own.patterns(value.text)):
            return max(patterns, key=lambda each: ":words" in each)
        is_built = value.kind != "identifier" and next(value.find("string_literal"), None)
        if is_built and value.kind != NEW:
            return message
        name = simple_name(part.text)
        if name.isupper() and not _GENERAL.fullmatch(name) and "HttpStatus" not in part.text:
            kind = type_of(part) or simple_name((or_none(part) or "").rpartition(".")[0])
            return message if kind == "String" else constants.get(kind, "\0")
        return "\0" if own.are_in(part.text) else None

    text = or_none(thrown, hole)
    if text is None or "\0" in text or text.count(message) > 1:
        return None
    is_inherited = re.match(r"\w+\(", text)
    return None if is_inherited else text


def _rebuilt(thrown: Element, own: OwnWords, message: str) -> str | None:
    """The same exception, or the nearest of its parents, from a message."""
    start = _exception(thrown)
    for owner in lineage(start) if start else ():
        if not _is_for_all(owner, own) or "abstract" in owner.modifiers:
            continue
        calls = []
        for member in (each for each in owner.members if "public" in each.modifiers):
            is_factory = "static" in member.modifiers and member.type_name == owner.name
            if is_factory or member.kind == "constructor_declaration":
                values = [_value(each, message) for each in member.children_of("parameters")]
                head = f"{name_of(owner)}.{member.name}" if is_factory else f"new {name_of(owner)}"
                if values.count(message) == 1 and all(values):
                    calls.append(f"{head}({', '.join(values)})")
        if calls:
            return min(calls, key=lambda each: (not each.startswith("new "), each.count(",")))
    return None


def _value(parameter: Element, message: str) -> str:
    if parameter.type_name == "String":
        return message if _MESSAGE.fullmatch(parameter.name) else ""
    if parameter.type_name in ("HttpStatus", "HttpStatusCode"):
        is_spring = "org.springframework.http." in " ".join(parameter.file.imports)
        return "org.springframework.http.HttpStatus.NOT_FOUND" if is_spring else ""
    is_code = re.search(r"(?i)code|status", parameter.name)
    return "404" if is_code and parameter.type_name in ("int", "Integer") else ""


def _general_constants(project: Project, files: JavaFiles) -> dict[str, str]:
    """The constants for any missing thing, by their type. They are in that type's module."""
    modules = {each.name: each.module for each in project.types}
    found: dict[str, str] = {}
    for source in project.types:
        is_holder = re.search(
            r"(Error|Result|Status|Response|Exception)\w*(Code|Enum)|^Errors", source.name
        )
        owner = files.class_named(source.qualified_name) if is_holder else None
        if owner is None or not _GENERAL.search(owner.text):
            continue
        for each in owner.find("enum_constant", "variable_declarator"):
            is_enum = each.kind == "enum_constant"
            kind = owner.name if is_enum else (each.parent or each).type_name
            if _GENERAL.fullmatch(each.name) and modules.get(kind) == source.module:
                holder = next(a for a in each.ancestors() if a.is_class)
                found.setdefault(kind, f"{name_of(holder)}.{each.name}")
    return found
