"""Asks before a table gets less protection than its house style or its columns call for."""

from collections.abc import Iterator

from dbjavagenix_tui.codegen.detect.access import has_endpoints, no_endpoints
from dbjavagenix_tui.codegen.detect.row_markers import versions
from dbjavagenix_tui.codegen.detect.sightings import Sighting, Written
from dbjavagenix_tui.codegen.house.fit import doubts, misfit
from dbjavagenix_tui.codegen.house.variables import filled, variables_of
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model import EntityMapping
from dbjavagenix_tui.codegen.model.suggestion import Treatment
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.project.url_rules import admitted

UNLIKE = "unlike"


def unlike(mappings: Mappings, written: Written, project: Project) -> Iterator[Sighting]:
    guarded = {
        name: style
        for name, style in mappings.existing.styles.items()
        # Where the project is known to have guards, the question `guards` is asked.
        if style.scopes
        or (not project.guards and (style.doubts or any(e.guards for e in style.endpoints)))
    }
    unchecked = dict(_unchecked_versions(mappings, written))
    for table, entity in mappings.entities.items():
        if not has_endpoints(entity):
            continue
        if folder := mappings.options[entity.group].style:
            for word, text in doubts(
                mappings.existing.styles[folder], entity, bool(mappings.platform.tenancy)
            ):
                yield _question(
                    f"{folder}:{word}" if word == "checks" else word, text, entity, written
                )
            if lock := unchecked.get(table):
                text = f"the templates let one update overwrite another in spite of {lock}"
                yield _question(lock, text, entity, written)
            if table not in written and (rule := _laxer_rule(mappings, entity, project)):
                yield _question("url-rules", rule, entity, written)
        elif table not in written:
            for name in [n for n, style in guarded.items() if misfit(style, entity.table)][:1]:
                text = f"the built-in templates do not check and narrow all that {name} does"
                yield _question("built-in", text, entity, written)


def _unchecked_versions(mappings: Mappings, written: Written) -> Iterator[tuple[str, str]]:
    """Each table that counts its versions, with the column, if its templates do not know that."""
    styles = mappings.existing.styles
    seen = versions(mappings, written, lambda _: False) if styles else ()
    locks = {e.table: e.id.partition(":")[2] for e in seen if e.treatment is not Treatment.OPTIONAL}
    for table, entity in mappings.entities.items():
        style = styles.get(mappings.options[entity.group].style)
        name = entity.version.property.column.name if entity.version else locks.get(table)
        if style and name and name.lower() not in style.shared:
            yield table, name.lower()


def is_scoped(mappings: Mappings, tenant: Sighting) -> bool:
    """Whether its table's templates hold to that tenant's column themselves."""
    folder = mappings.options[mappings.entities[tenant.table].group].style
    column = tenant.id.partition(":")[2].lower()
    return bool(folder) and column in mappings.existing.styles[folder].scopes


def _laxer_rule(mappings: Mappings, entity: EntityMapping, project: Project) -> str:
    """Empty unless the URL rules let more callers reach the new route than the feature's."""
    options, rules = mappings.options[entity.group], project.url_rules
    style = mappings.existing.styles[options.style]
    has_route = options.route or mappings.overrides.of_table(entity.table).route is not None
    route = mappings.names[entity.table.id].route if has_route else None
    variables = variables_of(entity, route, options.feature, style) if rules else {}
    for each in style.endpoints if rules else ():
        path = filled(each.path, variables)
        if admitted(rules, each.verb, path) < admitted(rules, each.verb, each.source):
            return f"the URL rules guard {each.verb} {each.source} better than {path}"
    return ""


def _question(word: str, reason: str, entity: EntityMapping, written: Written) -> Sighting:
    has_code, evidence = entity.table.id in written, "if declined, they are generated all the same"
    return no_endpoints(f"{UNLIKE}:{word}", reason, entity, has_code, evidence)
