"""Whether the project's own code checks a permission, by an annotation or by a call."""

import re
from collections.abc import Iterable, Mapping

from dbjavagenix_tui.java.syntax import code_only
from dbjavagenix_tui.project.model import SourceType

_RIGHT = "(?:Perm(?:ission|i)?|Role|Authorit(?:y|ie)|Privilege|Right|Access|Admin|Login|Auth|Owner)"
_CHECK = re.compile(
    r"@(?:\w+\.)*(?:P(?:re|ost)Auth\w*|Secured|RolesAllowed|SaCheck\w+|Requires(?:User|Auth\w+)"
    rf"|(?:Requires?|Check|Has|Needs?|Is)?{_RIGHT}s?(?:Check|Required|Only|Limit)?)\b"
    rf"|\b(?:check|has|require|assert|ensure|verify)(?:Any|All|User|Is)?{_RIGHT}s?(?:And|Or)?\s*\("
    r"|\bis(?:UserInRole|Permitted|Admin)\s*\("
    r"|\bnew\s+(?:\w+\.)*\w*(?:Denied|Forbidden|NotPermi)\w*\s*\(|(?:\b|SC_)FORBIDDEN\b".encode()
)
# A file with none of these is not searched, to save time.
_WORDS = b"Auth Secured Role SaCheck Requires Perm Privilege Right Access Admin Login Owner"
_REFUSALS = b"Denied Forbidden FORBIDDEN"
_OPEN = re.compile(rb'@(?:\w+\.)*PreAuthorize\s*\(\s*"permitAll(?:\(\))?"')
_SERVING = {"RestController", "Controller", "Service"}


def checks_a_right(source: bytes) -> bool:
    """Whether it has an annotation, a call or a refusal that is named like such a check."""
    if not any(word in source for word in (*_WORDS.split(), *_REFUSALS.split())):
        return False
    return _CHECK.search(code_only(_OPEN.sub(b"(", source))) is not None


def guarded_file(code: Mapping[str, bytes], types: Iterable[SourceType]) -> str:
    """The path of a controller that checks a permission, or else of a service. Empty if none."""
    serving = (
        each
        for each in types
        if _SERVING.intersection(each.annotations)
        or each.name.endswith(("Controller", "Api", "Service", "ServiceImpl"))
    )
    ordered = sorted(serving, key=lambda each: not each.routes)
    return next((each.path for each in ordered if checks_a_right(code[each.path])), "")
