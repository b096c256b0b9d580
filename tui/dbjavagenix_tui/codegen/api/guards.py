"""Which of the recipe's annotations check who calls an endpoint."""

import re
from collections.abc import Sequence

from msgspec import structs

from dbjavagenix_tui.codegen.recipe.model import Options

# An annotation that is named like a check of access, or that holds a name such as `shop:order:add`.
_GUARD = re.compile(
    r"@[\w.]*(?:Authori[zs]|Secured|RolesAllowed|Perm|Requires|SaCheck)"
    r"|@[^(]+\(.*[\"'][\w-]+:[\w:-]+[\"']"
)
_OPEN = re.compile(
    r"@[\w.]*(?:PermitAll|Anonymous\w*|SaIgnore|RequiresGuest)\b"
    r"|@[\w.]*Authorize\(.*(?:\bpermitAll\b|\bisAnonymous\b|\"true\")"
)


def guards_among(own: Sequence[str], of_class: Sequence[str]) -> tuple[str, ...]:
    """A method that lets anyone in overrules its class."""
    every = () if any(map(_OPEN.match, own)) else (*own, *of_class)
    plain = {each: re.sub(r"\{[\w:]+\}", "x", each) for each in every}
    return tuple(each for each in every if _GUARD.match(plain[each]) and not _OPEN.match(each))


def has_guards(options: Options) -> bool:
    """Whether any endpoint with these options checks who calls it."""
    of_class = (*options.controller_annotations, *options.annotations.controller)
    styles = structs.astuple(options.endpoints)
    return any(guards_among(each.annotations, of_class) for each in styles)
