"""An import hook that serves the old names in `table.py`, each with a DeprecationWarning.

It runs at every start, so it imports next to nothing.
"""

from __future__ import annotations

import sys
import warnings
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder

from dbjavagenix_tui.compat.table import MOVED, RENAMED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.abc import Loader
    from types import ModuleType

_ROOT = "dbjavagenix_tui."
_OLD_MODULES = {_ROOT + old.partition(":")[0] for old in (*MOVED, *RENAMED)}


def install() -> None:
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _OLD_MODULES:
            return None
        others = (
            each.find_spec(name, path, target) for each in sys.meta_path if each is not _Finder
        )
        # A folder that holds only stale bytecode is found too, but without an origin.
        spec = next((each for each in others if each and each.origin), None)
        if spec is None:
            is_package = any(each.startswith(f"{name}.") for each in _OLD_MODULES)
            spec = ModuleSpec(name, None, is_package=is_package)
        spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
        return spec


class _Loader:
    """Runs the module's own code, if it still has any, and then gives it a `__getattr__`."""

    def __init__(self, real: Loader | None) -> None:
        self._real = real

    def __getattr__(self, name: str) -> object:
        return getattr(self._real, name)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if self._real:
            self._real.exec_module(module)
        else:
            _warn(module.__name__, stacklevel=3)
        vars(module)["__getattr__"] = lambda name: _forward(module, name)


def _forward(module: ModuleType, name: str) -> object:
    old = module.__name__.removeprefix(_ROOT)
    if name == "__all__":  # For `from old import *`.
        homes = (module, *(import_module(_ROOT + new) for new in MOVED.get(old, ())))
        names = [each for home in homes for each in vars(home) if not each.startswith("_")]
        return names + [key.partition(":")[2] for key in RENAMED if key.startswith(f"{old}:")]
    # `from package import submodule` asks for an attribute first, and must not be answered here.
    if not name.startswith("_") and not PathFinder.find_spec(
        name, vars(module).get("__path__", [])
    ):
        renamed = RENAMED.get(f"{old}:{name}")
        for place in [renamed] if renamed else [f"{new}:{name}" for new in MOVED.get(old, ())]:
            new_module, _, new_name = place.partition(":")
            found = vars(import_module(_ROOT + new_module))
            if new_name in found:
                _warn(f"{module.__name__}.{name}", stacklevel=4)
                return found[new_name]
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def _warn(old: str, stacklevel: int) -> None:
    advice = "Only the names that dbjavagenix_tui itself exports are public."
    warnings.warn(f"{old} is deprecated. {advice}", DeprecationWarning, stacklevel)
