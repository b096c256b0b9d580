"""A project's own templates: reading them, the sandbox they run in, and their errors."""

import re
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from jinja2 import BaseLoader, TemplateNotFound, TemplateSyntaxError

from dbjavagenix_tui.codegen.model import Context, Entity
from dbjavagenix_tui.codegen.output.environment import FILTERS, SETTINGS, shared_variables
from dbjavagenix_tui.codegen.output.template_limits import LimitedSandbox
from dbjavagenix_tui.codegen.output.template_sources import builtin_templates
from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import read_settings


def read_own(folder: Path, also: Collection[str]) -> dict[str, str]:
    """Every `.j2` file in the folder and those named in `also`, by their paths in it."""
    sources = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink() and path.is_dir():
            raise UserError(
                f"Cannot read {name}", "it is a link to a folder.", "Copy the folder in."
            )
        if not (name.endswith(".j2") or name in also) or path.is_dir():
            continue
        if not path.resolve().is_relative_to(folder.resolve()):
            cause = f"it is a link to a file outside {OWN_TEMPLATES}."
            raise UserError(f"Cannot read {name}", cause, "Copy the file in.")
        sources[name] = read_settings(folder, name, ".j2")
    return sources


def refuse_misplaced(own: dict[str, str], added: Collection[str]) -> None:
    """A template named like a built-in one, but in a folder where it would silently do nothing."""
    builtin = {PurePosixPath(name).name: name for name in reversed(builtin_templates())}
    folders = {PurePosixPath(name).parent for name in builtin_templates()}
    for name in own:
        path = PurePosixPath(name)
        used = path.parent in folders or name in added
        quoted = re.compile(f"[\"']{re.escape(name)}[\"']")
        if path.name in builtin and not used and not any(map(quoted.search, own.values())):
            cause = f"{OWN_TEMPLATES}/{name} overrides nothing there."
            raise UserError("Misplaced template", cause, f"Move it to {builtin[path.name]}.")


def sandbox(loader: BaseLoader | None, tables: int = 0) -> LimitedSandbox:
    environment = LimitedSandbox(tables, loader=loader, **SETTINGS)
    environment.filters.update(FILTERS)
    return environment


def _cause(error: Exception) -> str:
    if isinstance(error, TemplateNotFound):
        return f"there is no template {error.name}"
    if isinstance(error, RecursionError):
        return (
            "it nests or calls itself without end; to extend the built-in one, put builtin/ first"
        )
    return str(getattr(error, "message", None) or str(error) or type(error).__name__).rstrip(".")


@contextmanager
def explained(template: str, own: Collection[str], output: str) -> Iterator[None]:
    """Turns whatever a template raises into an error that names the template and the line."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        places = [(frame.filename, frame.lineno) for frame in frames if frame.filename in own]
        if isinstance(error, TemplateSyntaxError):
            places.append((error.name or template, error.lineno))
        where = "{}, line {}".format(*places[-1]) if places else template
        raise UserError(
            f"Cannot render {output}",
            f"{where}: {_cause(error)}.",
            f"Correct it in {OWN_TEMPLATES}.",
        ) from error


def path_template(context: Context, source: str, key: str) -> Callable[[Entity | None], str]:
    """Renders the path of an extra file. An empty one leaves that table out."""
    variables = shared_variables(context)
    fix = "A path is a template too: src/test/java/{{ entity.name }}Test.java."
    environment = sandbox(None, len(context.entities))
    try:
        template = environment.from_string(source)
    except (TemplateSyntaxError, RecursionError) as error:
        raise bad_recipe(key, f"is no template: {_cause(error)}", fix) from error

    def render(entity: Entity | None) -> str:
        own = {"entity": entity} if entity else {}
        try:
            return environment.render(template, variables | own).strip()
        except Exception as error:
            raise bad_recipe(key, f"cannot be rendered: {_cause(error)}", fix) from error

    return render
