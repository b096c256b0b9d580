"""Which shared classes are in use, going by what each file imports."""

from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import PurePosixPath

from dbjavagenix_tui.changes.model import FileRecord, Manifest, Output
from dbjavagenix_tui.changes.storage.sources import stem
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.output.files import OWN_LAYER
from dbjavagenix_tui.codegen.output.shared_classes import BEANS, WEB

# Nothing imports a bean. These stay with the shared class that they serve, the rest with a layer.
_SERVED = {"CrudExceptionHandler": "CrudApi", "LabeledEnumConfiguration": "LabeledEnum"}


def files_in_use(manifest: Manifest, tables: Collection[str]) -> set[str]:
    """The written files of these tables, and the shared ones that they use."""
    files = manifest.files
    own = {path for path, each in files.items() if each.table in tables} if tables else set()
    if not own:
        return own
    shared = {path: each for path, each in files.items() if not each.table}
    # Spring finds a handler or a configuration by itself, so every table may depend on it.
    used = own | shared.keys() - _imported((e for e in files.values() if e.table), shared)
    return used | _imported((files[path] for path in used), shared)


def _imported(users: Iterable[FileRecord], shared: dict[str, FileRecord]) -> set[str]:
    """The paths of the shared files that the users import, also through each other."""
    found: set[str] = set()
    while names := {name for each in users for name in each.imports}:
        new = {p for p, e in shared.items() if {stem(p), stem(e.usual_path)} & names} - found
        found |= new
        users = [shared[path] for path in new]
    return found


def without_unused(
    outputs: Sequence[Output], kept: Collection[str], imported_as: Callable[[str], str]
) -> list[Output]:
    """Leaves out the blank files, and the shared classes that nothing uses and are not `kept`."""
    filled = [each for each in outputs if each.text is None or each.text.strip()]
    shared = [each for each in filled if each.layer == Layer.SUPPORT]
    users = [each for each in filled if each.layer != Layer.SUPPORT and each.text is not None]
    layers, names = {each.layer for each in users}, {n for each in users for n in each.imports}
    used: dict[str, str] = {}
    while found := [
        each
        for each in shared
        if each.path not in used
        if each.path in kept
        or imported_as(each.path) in names
        or _serves(each, layers, used.values())
    ]:
        used |= {each.path: _usual_name(each) for each in found}
        names.update(name for each in found for name in each.imports)
    return [each for each in filled if each.layer != Layer.SUPPORT or each.path in used]


def _usual_name(shared: Output) -> str:
    return PurePosixPath(shared.template.partition(".")[0]).name


def _serves(shared: Output, layers: set[str], used: Collection[str]) -> bool:
    """Whether it is a bean that the generated layers need."""
    usual = _usual_name(shared)
    served = {Layer.CONTROLLER} if usual in WEB else {Layer.DAO, Layer.ENTITY}
    is_needed = usual not in _SERVED or _SERVED[usual] in used
    return usual in BEANS and is_needed and bool(layers & {*served, OWN_LAYER})
