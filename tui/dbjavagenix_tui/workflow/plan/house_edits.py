"""What a house style adds to a Draft: templates, shared constants, findings and endpoints."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from dbjavagenix_tui.changes.model import Edit, Output
from dbjavagenix_tui.changes.storage.disk import Disk
from dbjavagenix_tui.changes.storage.line_ends import plain
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.house.constants import with_constant
from dbjavagenix_tui.codegen.house.variables import filled
from dbjavagenix_tui.codegen.model import Context, Entity
from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.workflow.workspace import Workspace

_LAYER = "style"
# Tables of one style differ little, and a run may have thousands.
_CHECKED = 20


def house_edits(
    workspace: Workspace, context: Context, outputs: Sequence[Output]
) -> Iterator[Edit]:
    """A file that is written already has its constants, or the user has done without them."""
    for name, text in workspace.learned.items():
        yield Edit(f"{OWN_TEMPLATES}/{name}", _LAYER, None, text)
    codes = {each.table.id: each.house for each in context.entities if each.house}
    new = (e for e in outputs if e.table in codes and e.path not in workspace.manifest.files)
    disk, texts = Disk(workspace.root), dict[str, str]()
    for output in (each for each in new if each.text and not each.question):
        for each in codes[output.table].constants:
            if each.name in (output.text or ""):
                text = texts.get(each.path) or plain(disk.text(each.path) or "")
                texts[each.path] = with_constant(text, each)
    yield from (Edit(path, _LAYER, disk.text(path), text) for path, text in texts.items())


def undeclared(
    workspace: Workspace, context: Context, outputs: Sequence[Output]
) -> Iterator[Finding]:
    """Only for new tables: the files of the others may have members that were added by hand."""
    written = {each.table for each in workspace.manifest.files.values()}
    new = [(e.table.id, e.house) for e in context.entities if e.house and e.table.id not in written]
    if not new:
        return
    from dbjavagenix_tui.codegen.house.pick.sources import Sources
    from dbjavagenix_tui.codegen.house.unknown import unknown_names

    sources = Sources(workspace.project)
    for table, code in new[:_CHECKED]:
        own = (each for each in outputs if each.table == table and each.path.endswith(".java"))
        texts = {each.path: each.text for each in own if each.text}
        name = filled("{{ name.pascal }}", code.variables)
        fix = f"Correct it in {OWN_TEMPLATES}/{code.folder}, or follow another feature with --like."
        for place, what in unknown_names(sources, texts, name, [e.name for e in code.constants]):
            yield Finding(Severity.ERROR, f"{place} would not compile: it has {what}.", fix)


def with_served(context: Context, outputs: Sequence[Output]) -> Context:
    """With the endpoints that a house style's controllers have turned out to have."""
    texts: dict[str, list[Output]] = {e.table.id: [] for e in context.entities if e.house}
    if not texts:
        return context
    from dbjavagenix_tui.codegen.house.served import as_served

    for each in (each for each in outputs if each.table in texts and each.text):
        texts[each.table].append(each)

    def served(entity: Entity) -> Entity:
        own = texts.get(entity.table.id, ())
        controller = "".join(e.text or "" for e in own if e.layer == Layer.CONTROLLER)
        others = "".join(e.text or "" for e in own if e.layer != Layer.CONTROLLER)
        return as_served(entity, controller, others) if controller else entity

    return structs.replace(context, entities=tuple(map(served, context.entities)))
