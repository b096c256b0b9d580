"""All the suggestions for a selection of tables."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from dbjavagenix_tui.codegen.detect.relations import link_keys, relations
from dbjavagenix_tui.codegen.detect.row_markers import soft_deletes, versions
from dbjavagenix_tui.codegen.detect.server_columns import server_columns
from dbjavagenix_tui.codegen.detect.suggestion import Suggestion
from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.java.syntax import is_identifier
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.text import counted

_NOISE_PREFIXES = {"t_", "tb_", "tbl_", "tab_"}


def prefix_of(table_name: str) -> str:
    """`sys_` for `sys_user`; empty for a name of one word."""
    found = re.match(r"[^\W_]+_(?=.)", table_name)
    return found[0] if found else ""


def suggest(
    tables: Sequence[Table],
    options: Options,
    context: Context | None = None,
    project: Project | None = None,
) -> list[Suggestion]:
    """What the recipe does not say yet. `context` is that of the tables, with today's recipe."""
    entities = context.entities if context else ()
    if context:
        unmarked = [each.table for each in entities if not each.soft_delete]
        unversioned = [each.table for each in entities if not each.version]
    else:
        unmarked = [] if options.soft_delete_column else list(tables)
        unversioned = [] if options.version_column else list(tables)
    return [
        *_prefixes(tables, options, project.plus.table_prefix if project else ""),
        *soft_deletes(unmarked, options, project),
        *versions(unversioned, options),
        *(server_columns(context) if context else ()),
    ]


def suggest_relations(
    tables: Sequence[Table], context: Context, project: Project
) -> list[Suggestion]:
    """Each is for one table, and depends on all that are selected."""
    modular = any("modulith" in each.group for each in project.module.dependencies)
    return [*link_keys(tables, context), *relations(tables, context, modular)]


def _prefixes(tables: Sequence[Table], options: Options, configured: str) -> Iterator[Suggestion]:
    names = {table.name.lower() for table in tables}
    taken = {prefix.lower() for prefix in (*options.strip_prefixes, *options.prefix_groups)}

    def strip(prefix: str, evidence: str, automatic: bool) -> Suggestion:
        stripped: dict[str, object] = {"strip_prefixes": [*options.strip_prefixes, prefix]}
        text = f"Strip the prefix {prefix}"
        return Suggestion(text, stripped, f"strip-prefix:{prefix}", evidence, automatic=automatic)

    configured = configured.lower()
    if configured and configured not in taken and any(n.startswith(configured) for n in names):
        yield strip(configured, "it is MyBatis-Plus's table-prefix", True)
    for prefix, count in Counter(map(prefix_of, sorted(names))).most_common(6):
        word = prefix[:-1]
        # order_item beside orders is a child table, not a member of a group.
        if not prefix or count < 2 or prefix in (*taken, configured) or names & {word, f"{word}s"}:
            continue
        where = f"in {counted(count, 'table')}"
        yield strip(prefix, where, False)
        if prefix not in _NOISE_PREFIXES and count < len(names) and is_identifier(word):
            package = "system" if word == "sys" else word
            yield Suggestion(
                f"Group {prefix} into the sub-package {package}",
                {"prefix_groups": {**options.prefix_groups, prefix: package}},
                f"group:{prefix}",
                where,
                automatic=False,
            )
