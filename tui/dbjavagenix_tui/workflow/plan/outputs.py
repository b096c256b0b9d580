"""Renders the files of a run into the outputs that its Plan is made from."""

from collections.abc import Callable, Iterable

from msgspec import structs

from dbjavagenix_tui.changes.model import Output
from dbjavagenix_tui.changes.storage.sources import stem
from dbjavagenix_tui.changes.storage.spool import Spool, Spooled, SpooledOutput
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.codegen.output.files import FileSpec
from dbjavagenix_tui.workflow.plan.layout import Layout
from dbjavagenix_tui.workflow.plan.moved_files import moved_outputs
from dbjavagenix_tui.workflow.plan.parallel import can_share, shared_map
from dbjavagenix_tui.workflow.plan.rendering import renderer_for
from dbjavagenix_tui.workflow.plan.shared_files import without_unused
from dbjavagenix_tui.workflow.recipe.decisions import Decision
from dbjavagenix_tui.workflow.recipe.resolve import Resolved

# With fewer files to render, a second process costs more than it saves.
_WORTH_SHARING = 1000
# The texts of fewer files take at most about 120 MB.
_WORTH_SPOOLING = 30_000

Watcher = Callable[[Output, int, int], None]
"""Gets each file as it is rendered, with how many are done of how many. It may raise to stop."""


def render_outputs(
    resolved: Resolved, context: Context, layout: Layout, watcher: Watcher | None
) -> list[Output]:
    """The files of the tables that the run leaves alone get no text."""
    tables, questions = layout.tables, _questions(resolved.decisions)
    wanted = [
        file for file in layout.files if tables is None or not file.table or file.table in tables
    ]
    render = renderer_for(resolved.workspace, context).render_with_imports
    share = len(wanted) >= _WORTH_SHARING and can_share()
    spool = Spool() if len(wanted) >= _WORTH_SPOOLING else None
    outputs: dict[str, Output] = {}
    # Templates know a class by the generator's name for it. The user's name is put in afterwards.
    usual = {layout.moves.paths.get(file.path, file.path): file for file in layout.listed}
    specs = [usual[file.path] for file in wanted]
    rendered = shared_map(render, specs) if share else map(render, specs)
    for file, (text, imports) in zip(wanted, rendered, strict=True):
        layer = Layer.CONTROLLER if file.layer == Layer.TEST else file.layer
        question = questions.get((file.table, "")) or questions.get((file.table, layer), "")
        output = _output(file, text, imports, question)
        outputs[file.path] = _spooled(output, spool.add(text)) if spool else output
        if watcher:
            watcher(output, len(outputs), len(wanted))
    every = [outputs.get(file.path) or _output(file, None) for file in layout.files]
    used = without_unused(every, layout.kept, lambda path: stem(usual[path].path))
    return moved_outputs(used, layout.listed, layout.moves)


def _questions(decisions: Iterable[Decision]) -> dict[tuple[str, str], str]:
    """The id of the open question for a table and a layer. The empty layer is for all."""
    asked = [each.suggestion for each in decisions if each.is_open_question]
    return {(table, each.layer): each.id for each in reversed(asked) for table in each.tables}


def _output(
    file: FileSpec, text: str | None, imports: tuple[str, ...] = (), question: str = ""
) -> Output:
    known_as = file.path, file.table, file.layer, file.template
    return Output(*known_as, text, file.needs, imports, question)


def _spooled(output: Output, text: Spooled) -> Output:
    fields = structs.asdict(output)
    fields["text"] = text
    return SpooledOutput(**fields)
