"""Keeps each argument with its parameter, where the two are in different files.

Parameters and a record's components merge by name. Java has no named arguments, so for the merge
each argument gets its parameter's name as a label. Afterwards the arguments are put in the order
of the merged parameters, and the labels are taken off.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dbjavagenix_tui.changes.merge.files import Merged, merge
from dbjavagenix_tui.changes.merge.java import LABEL, label_of
from dbjavagenix_tui.java.elements import parse
from dbjavagenix_tui.java.members import CONSTRUCTOR_NAME, Member, Signatures, signatures
from dbjavagenix_tui.java.references import Call, calls_in
from dbjavagenix_tui.java.syntax import spliced

_LABELS = re.compile(rf"{re.escape(LABEL)}[\w$]+=")
_MIXED = "You and the generator changed the arguments of one call."

_Usual = dict[tuple[Member, str], str]
"""The parameter for which the generator passes an expression."""


class Declared(NamedTuple):
    """The constructors and methods of some files, on each side of a merge and after it."""

    base: Signatures
    mine: Signatures
    new: Signatures
    result: Signatures


def declared_in(texts: Iterable[str | None]) -> Signatures:
    return {k: v for text in texts if text for k, v in signatures(parse(text)).items()}


def at_risk(base: Signatures, mine: Signatures, new: Signatures) -> set[Member]:
    """The constructors and methods whose arguments a merge by position could misplace."""

    def is_at_risk(member: Member) -> bool:
        old, own, fresh = (side.get(member) for side in (base, mine, new))
        if member.name == CONSTRUCTOR_NAME:
            return not old == own == fresh
        reordered = old != fresh and _unordered(old) == _unordered(fresh)
        return reordered or (own is not None and own not in (old, fresh))

    return set(filter(is_at_risk, new))


def merge_calls(
    path: str, base: str, mine: str, new: str, declared: Declared, members: set[Member]
) -> Merged | None:
    """None if the file calls none of the members."""
    calls = [list(_calls(text, members)) for text in (base, mine, new)]
    if not any(calls):
        return None
    usual = _usual(calls[0], declared.base) | _usual(calls[2], declared.new)
    old = _labelled(base, calls[0], declared.base, usual, by_value=True)
    fresh = _labelled(new, calls[2], declared.new, usual)
    own, mended = (_labelled(mine, calls[1], declared.mine, usual, each) for each in (False, True))
    merged = merge(path, old, own, fresh)
    if own != mended:
        reason = next(_mix_ups(calls[1], declared.mine, usual))
        merged = Merged(merged.mine, merge(path, old, mended, fresh).generated, reason)
    (kept, problem), (taken, _) = (
        _unlabelled(text, declared.result) for text in (merged.mine, merged.generated)
    )
    return Merged(kept, taken, merged.conflict or problem)


def mix_ups(generated: str, text: str, before: Signatures, now: Signatures) -> Iterator[str]:
    """Each call in the text that passes the generator's arguments for the wrong parameters."""
    usual = _usual(_calls(generated, before.keys()), before)
    return _mix_ups(_calls(text, before.keys()), now, usual)


def _unordered(overloads: list[tuple[str, ...]] | None) -> list[set[str]]:
    return [set(each) for each in overloads or ()]


def _calls(text: str, members: Iterable[Member]) -> Iterator[Call]:
    wanted, root = set(members), parse(text)
    for call in () if root.node.has_error else calls_in(root):
        if call.member in wanted and len(call.arguments) > (call.member.name != CONSTRUCTOR_NAME):
            yield call


def _parameters(call: Call, declared: Signatures) -> tuple[str, ...] | None:
    fitting = [each for each in declared.get(call.member, ()) if len(each) == len(call.arguments)]
    return fitting[0] if len(fitting) == 1 else None


def _values(call: Call) -> list[str]:
    return ["".join(argument.text.split()) for argument in call.arguments]


def _usual(calls: Iterable[Call], declared: Signatures) -> _Usual:
    names = defaultdict(set)
    for call in calls:
        for name, value in zip(_parameters(call, declared) or (), _values(call), strict=False):
            names[call.member, value].add(name)
    return {key: found.pop() for key, found in names.items() if len(found) == 1}


def _names(call: Call, declared: Signatures, usual: _Usual, by_value: bool) -> Sequence[str]:
    """The parameter of each argument. None are given if that is not known of all.

    `by_value` goes by what the generator passes them for, if they are only in another order.
    """
    meant = [usual.get((call.member, value), "") for value in _values(call)]
    parameters = _parameters(call, declared)
    if parameters is None:
        return meant if all(meant) and len(set(meant)) == len(meant) else ()
    rest = (name for name in parameters if name not in meant)
    names = [name if name in parameters else next(rest, "") for name in meant]
    swapped = sum(
        name in parameters and name != at for name, at in zip(meant, parameters, strict=True)
    )
    return names if by_value and swapped > 1 and sorted(names) == sorted(parameters) else parameters


def _mix_ups(calls: Iterable[Call], declared: Signatures, usual: _Usual) -> Iterator[str]:
    for call in calls:
        given, meant = (_names(call, declared, usual, each) for each in (False, True))
        for argument, name, other in zip(call.arguments, given, meant, strict=False):
            if name != other:
                line, owner = argument.line, call.member.owner
                yield f"Line {line} passes the value of {other} to {owner} as {name}."
                break


def _labelled(
    text: str, calls: Iterable[Call], declared: Signatures, usual: _Usual, by_value: bool = False
) -> str:
    labels = (
        (argument.node.start_byte, argument.node.start_byte, f"{LABEL}{name}=")
        for call in calls
        for argument, name in zip(
            call.arguments, _names(call, declared, usual, by_value), strict=False
        )
    )
    return spliced(text, labels)


def _unlabelled(text: str, declared: Signatures) -> tuple[str, str]:
    """The text as Java, and why it would compile with a value under the wrong name, if so."""
    problem = ""
    while call := _last_labelled(text):
        values = {label_of(each.node): each.text.partition("=")[2] for each in call.arguments}
        overloads = declared.get(call.member, ())
        order = next((each for each in overloads if set(each) == values.keys()), None)
        if order is None and (wanted := _parameters(call, declared)):
            odd = sorted(values.keys() ^ set(wanted))
            problem = (
                f"The arguments for {call.member.owner} on line {call.element.line} "
                f"no longer fit its parameters: look at {' and '.join(odd)}."
            )
        pairs = zip(call.arguments, order or values, strict=True)
        text = spliced(
            text, ((*argument.node.byte_range, values[name]) for argument, name in pairs)
        )
    # A label is left where the merge fell back on lines, or mixed two calls.
    return _LABELS.sub("", text), problem or (_MIXED if LABEL in text else "")


def _last_labelled(text: str) -> Call | None:
    """The last call with labelled arguments. No other such call is inside it."""
    labelled = [
        call
        for call in (calls_in(parse(text)) if LABEL in text else ())
        if call.arguments and all(label_of(each.node) for each in call.arguments)
    ]
    return labelled[-1] if labelled else None
