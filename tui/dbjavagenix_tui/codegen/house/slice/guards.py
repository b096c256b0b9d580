"""Recognises code that checks a right, or that depends on who is calling."""

import re

from dbjavagenix_tui.codegen.house.slice.code import Code
from dbjavagenix_tui.java.elements import ANNOTATIONS, CALL, Element
from dbjavagenix_tui.java.syntax import code_only, simple_name

_RIGHT = re.compile(
    r"[Pp]ermi(?!tAll)|[Pp]erms?\b|[Aa]uthori[stz]|(?<![a-z])auth(?![a-z])|Auth(?![a-z])|Secured"
    r"|Requires[A-Z]|SaCheck|(?:has|check|require|is)\w*Role|Roles?Allowed|[Dd]enied|[Ff]orbid"
    r"|FORBIDDEN|UNAUTHORIZED|DENIED|PERMISSION|\bcan[A-Z]|[iI]s\w*Admin|Allowed|[Pp]rivilege"
    r"|Guard|(?:check|has|require|verify|assert|ensure)\w*(?:Access|Right|Member)|[bB]elongs"
)
_CALLER = re.compile(
    r"[Cc]urrent_?(?:User|Account|Member|Login|Admin|Company|Shop|Org)|[Ll]og(?:in|ged)(?:User|I[dn])"
    r"|[Pp]rincipal|Secur(?:ity|e)[A-Z]|StpUtil|whoami|getSubject\(\)\.|RequestUser|[Ss]ession"
    r"|(?:User|Auth|Login)(?:Context|Holder|Utils?|Helper)|Authentication|Jwt|[Tt]enant|[Oo]wne[rd]"
    r"|(?<![.\w])get(?:User|Dept)(?:Id|[nN]ame)?\(\)|[dD]ataScope"
    r"|[cC]urrent(?:Id|Uid)\b|\b(?:[uU]serInfo|\w+(?:Context|ThreadLocal))\.get(?:User\w*)?\(\)"
)
_PROTECTS = re.compile(r"[sS]anitiz|[eE]ncrypt|[dD]esensiti")
_OPEN = re.compile(r"permitAll|PermitAll|Anonymous|SaIgnore|Ignore|No(?:Need)?(?:Auth|Login)")
_PERSON = re.compile(r"\w*(?:User|Principal|Member|Authentication|Jwt)(?:Details?|Info|Entity|DO)?")
PERMISSION = re.compile(r"""(?<=["'])[\w-]+(?::[\w*-]+)+(?=["'])""")
_DOCUMENTATION = re.compile(
    r"Api\w*|Schema\w*|Operation|Parameters?|Tag|Excel\w*|Comment|SuppressWarnings|Json\w+"
    r"|Results?|Mapp(?:er|ings?)|Table|Index|UniqueConstraint|\w*EntityGraphs?|Cache\w*|Caching|ToString"
)


def is_documentation(annotation: Element) -> bool:
    """Whether it is known to keep out no caller and to hide no row."""
    return bool(_DOCUMENTATION.fullmatch(simple_name(annotation.name)))


def is_sensitive_text(text: str) -> bool:
    return any(each.search(text) for each in (_RIGHT, _CALLER, _PROTECTS))


def asks_who_calls(text: str) -> bool:
    return bool(_CALLER.search(text))


def is_sensitive(code: Code, element: Element) -> bool:
    """Whether it may check a right or narrow the rows. In doubt, it does."""
    if is_sensitive_text(code.own.masked(code_only(element.text.encode()).decode())):
        return True
    for name in element.find("identifier"):
        declared = code.variable(name)
        if declared and declared.kind in ("variable_declarator", "formal_parameter"):
            declaration = declared.declaration
            is_person = _PERSON.fullmatch(declaration.type_name)
            if is_person and declared.kind == "formal_parameter":
                return not code.names_own(declaration.type_name)
            if declaration.kind != "field_declaration" and _CALLER.search(declaration.text):
                return True
    return False


def is_check(element: Element) -> bool:
    """Whether an annotation or a call is known to ask for a right."""
    if element.kind in ANNOTATIONS:
        if (
            is_documentation(element)
            or _OPEN.search(element.text)
            or re.search("Mapping|Desc", element.name)
        ):
            return False
        return bool(_RIGHT.search(element.name) or PERMISSION.search(element.text))
    if element.kind != CALL:
        return False
    asks = re.match(r"check|has|require|assert|ensure|verify|can[A-Z]|is|contains", element.name)
    return bool(asks and _RIGHT.search(f"{element.text_of('object')}.{element.name}"))


def checks_in(element: Element) -> list[Element]:
    return [each for each in element.find(*ANNOTATIONS, CALL) if is_check(each)]
