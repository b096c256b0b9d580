"""Loads templates, and caches the built-in ones once they are compiled."""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FunctionLoader
from jinja2.bccache import Bucket
from platformdirs import user_cache_path

from dbjavagenix_tui import __version__
from dbjavagenix_tui.codegen.output.environment import FILTERS, SETTINGS
from dbjavagenix_tui.codegen.output.template_sources import builtin_templates


def loader_with(own: dict[str, str]) -> FunctionLoader:
    """A project's template hides the built-in one of its name, which `builtin/` still reaches."""

    def load(name: str) -> tuple[str, str, Callable[[], bool]] | None:
        source = own.get(name, builtin_templates().get(name.removeprefix("builtin/")))
        return None if source is None else (source, name if name in own else f"<{name}>", bool)

    return FunctionLoader(load)


class _CompiledTemplates(FileSystemBytecodeCache):
    """Saves a run the time to compile the templates. Without a usable folder it does nothing."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(mode=0o700, parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each rendering copies them, which is slow from Jinja's own ChainMap."""
        return {**self.globals, **(d or {})}


@cache
def builtin_environment() -> Environment:
    """For a project without templates of its own, which needs no sandbox."""
    cached = _CompiledTemplates(str(user_cache_path("dbjavagenix-tui") / __version__))
    environment = _Environment(loader=loader_with({}), bytecode_cache=cached, **SETTINGS)
    environment.filters.update(FILTERS)
    return environment
