"""Leaves out the files that rendered nothing, and the shared classes that nothing uses."""

import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePosixPath

from dbjavagenix_tui.changes.model import Manifest, Output
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.output.files import OWN_LAYER
from dbjavagenix_tui.codegen.output.shared_classes import BEANS, WEB

# No text names a bean. These stay with the shared class that they serve, and the rest with a layer.
_SERVED = {"CrudExceptionHandler": "CrudApi", "LabeledEnumConfiguration": "LabeledEnum"}


def used_outputs(
    outputs: Sequence[Output], written: Manifest, kept: Collection[str]
) -> list[Output]:
    """The `kept` paths stay, and in a partial run so does each shared class that is written."""
    filled = [each for each in outputs if each.text is None or each.text.strip()]
    shared = [each for each in filled if each.layer == Layer.SUPPORT]
    users = [each for each in filled if each.layer != Layer.SUPPORT]
    partial = any(each.text is None and each.table in written.tables for each in users)
    staying = {each.template for each in written.files.values() if partial and not each.table}
    layers = {each.layer for each in users}
    found = [each for each in shared if each.path in kept or each.template in staying]
    naming = [*users, *found]
    used = {each.path: _usual_name(each) for each in found}
    while found := [
        each
        for each in shared
        if each.path not in used and _is_used(each, naming, layers, used.values())
    ]:
        used |= {each.path: _usual_name(each) for each in found}
        naming = found
    return [each for each in filled if each.layer != Layer.SUPPORT or each.path in used]


def _usual_name(shared: Output) -> str:
    return PurePosixPath(shared.template.partition(".")[0]).name


def _is_used(
    shared: Output, users: Iterable[Output], layers: set[str], used: Collection[str]
) -> bool:
    usual, name = _usual_name(shared), PurePosixPath(shared.path).stem
    if usual in BEANS:
        served = {Layer.CONTROLLER} if usual in WEB else {Layer.DAO, Layer.ENTITY}
        if layers & {*served, OWN_LAYER} and (usual not in _SERVED or _SERVED[usual] in used):
            return True
    # A pattern that starts with plain text is searched for many times faster.
    word = re.compile(rf"{re.escape(name)}(?<![\w$]{re.escape(name)})(?![\w$])")
    texts = (each.text or "" for each in users)
    return any(name in text and word.search(text) for text in texts)
