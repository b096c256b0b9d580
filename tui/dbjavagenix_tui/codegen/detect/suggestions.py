"""All the suggestions for a selection of tables."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.detect.access import datasources, guards, is_guarded
from dbjavagenix_tui.codegen.detect.enums import enums
from dbjavagenix_tui.codegen.detect.house import is_scoped, unlike
from dbjavagenix_tui.codegen.detect.passwords import passwords
from dbjavagenix_tui.codegen.detect.relations import link_keys, relations
from dbjavagenix_tui.codegen.detect.row_markers import soft_deletes, versions
from dbjavagenix_tui.codegen.detect.scopes import lost_scopes, open_tables, owners, tenants
from dbjavagenix_tui.codegen.detect.server_columns import server_columns
from dbjavagenix_tui.codegen.detect.sightings import Written, gathered, in_most_tables
from dbjavagenix_tui.codegen.detect.users import rights
from dbjavagenix_tui.codegen.groups import groups_of_tables
from dbjavagenix_tui.codegen.mapping.inferred_keys import ForeignKeys
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model.suggestion import Suggestion, Treatment
from dbjavagenix_tui.codegen.recipe.model import Options, Recipe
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
    keys: ForeignKeys,
    mappings: Mappings,
    recipe: Recipe,
    project: Project,
    written: Written,
) -> Iterator[Suggestion]:
    """What the recipe does not say yet of the mapped tables. `tables` are all that are selected."""
    is_common = in_most_tables(mappings.schema)
    every, mappings = mappings, mappings.built_in()
    sightings = (
        *unlike(every, written, project),
        *(each for each in tenants(every, written) if not is_scoped(every, each)),
        *lost_scopes(every, written),
        *open_tables(every),
        *guards(mappings, written, project),
        *datasources(every, written),
        *soft_deletes(mappings, written, is_common),
        *versions(mappings, written, is_common),
        *server_columns(mappings, written, is_common),
        *enums(mappings, written),
        *passwords(mappings, written, project),
        *((*rights(mappings, written), *owners(mappings)) if is_guarded(every, project) else ()),
    )
    groups = groups_of_tables(recipe, mappings.schema)
    own = {name for name, group in recipe.groups.items() if "strip_prefixes" in group.options}
    loose = [table for table in tables if groups.get(table.id) not in own]
    modular = any("modulith" in each.group for each in project.module.dependencies)
    yield from prefixes(loose, mappings.options[""], project.plus.table_prefix, written)
    yield from gathered(sightings, written)
    yield from _tests(mappings)
    yield from link_keys(tables, mappings)
    yield from relations(tables, keys, mappings, written, modular)


def _tests(mappings: Mappings) -> Iterator[Suggestion]:
    layers = mappings.options[""].layers
    served = (e for e in mappings.entities.values() if Layer.CONTROLLER in e.layers)
    if Layer.CONTROLLER in layers and Layer.TEST not in layers and any(served):
        yield Suggestion(
            id="tests",
            text="Generate a test for each controller",
            evidence="they run on the application's database, and roll back",
            treatment=Treatment.OPTIONAL,
            options={"layers": [*map(str, layers), Layer.TEST.value]},
        )


def prefixes(
    tables: Sequence[Table], options: Options, configured: str, written: Written
) -> Iterator[Suggestion]:
    names = {table.name.lower() for table in tables}
    taken = {prefix.lower() for prefix in (*options.strip_prefixes, *options.prefix_groups)}

    def strip(prefix: str, evidence: str, treatment: Treatment) -> Suggestion:
        return Suggestion(
            id=f"strip-prefix:{prefix}",
            text=f"Strip the prefix {prefix}",
            evidence=evidence,
            treatment=treatment,
            options={"strip_prefixes": [*options.strip_prefixes, prefix]},
        )

    configured = configured.lower()
    if configured and configured not in taken and any(n.startswith(configured) for n in names):
        renames = any(name.rpartition(".")[2].lower().startswith(configured) for name in written)
        treatment = Treatment.OFFERED if renames else Treatment.APPLIED
        yield strip(configured, "it is MyBatis-Plus's table-prefix", treatment)
    for prefix, count in Counter(map(prefix_of, sorted(names))).most_common(6):
        word = prefix[:-1]
        # order_item beside orders is a child table, not a member of a group.
        if not prefix or count < 2 or prefix in (*taken, configured) or names & {word, f"{word}s"}:
            continue
        where = f"in {counted(count, 'table')}"
        yield strip(prefix, where, Treatment.OPTIONAL)
        if prefix not in _NOISE_PREFIXES and count < len(names) and is_identifier(word):
            package = "system" if word == "sys" else word
            yield Suggestion(
                id=f"group:{prefix}",
                text=f"Group {prefix} into the sub-package {package}",
                evidence=where,
                options={"prefix_groups": {**options.prefix_groups, prefix: package}},
                treatment=Treatment.OPTIONAL,
            )
