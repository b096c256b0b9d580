"""The whole house style of a project, as recipe settings with their evidence."""

import re
from collections.abc import Sequence

from msgspec import Struct

from dbjavagenix_tui.codegen.artifacts import Role
from dbjavagenix_tui.codegen.detect.style.api import learn_api
from dbjavagenix_tui.codegen.detect.style.bases import learn_bases
from dbjavagenix_tui.codegen.detect.style.examples import find_feature, nearest, typical
from dbjavagenix_tui.codegen.detect.style.features import (
    features_of,
)
from dbjavagenix_tui.codegen.detect.style.layout import learn_layout
from dbjavagenix_tui.codegen.detect.style.layout_libraries import learn_flavor, learn_libraries
from dbjavagenix_tui.codegen.detect.style.layout_votes import Neighbours
from dbjavagenix_tui.codegen.detect.style.model import Feature, Learned, NotLearned
from dbjavagenix_tui.codegen.detect.style.text import learn_text
from dbjavagenix_tui.codegen.detect.style.values import learn_values
from dbjavagenix_tui.codegen.java.naming import singular, words_of
from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.codegen.relations.inferred_keys import noun_of
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.schema.model import Table

# Only so many features are parsed, so that a large project costs little more than a small one.
_VOTERS = 40
_IN_SERVICES = {"not_found", "current_user", "current_user_id"}


class Style(Struct, frozen=True):
    learned: tuple[Learned, ...] = ()
    not_learned: tuple[NotLearned, ...] = ()
    like: Feature | None = None
    """The feature that decided ties, and where the files go."""
    features: tuple[Feature, ...] = ()
    """All of the project's."""


def learn(project: Project, tables: Sequence[Table], flavor: Flavor, like: str = "") -> Style:
    """`tables` are the new ones. `like` names the feature to follow, or else the typical one is."""
    features = features_of(project)
    # A lone controller, such as a health check, shows nothing of how a table's code is written.
    whole = [each for each in features if each.table or len(each.classes) > 1]
    # Code for one of these very tables may be ours, in a project that has lost its manifest.
    own = set(map(noun_of, tables))
    others = [each for each in whole if singular(words_of(each.table or each.name)) not in own]
    chosen = find_feature(features, like) if like else typical(others)
    if chosen is None:
        return Style()
    ordered = nearest(features, chosen)
    near = Neighbours(project, ordered[:_VOTERS])
    found: list[Learned | NotLearned] = []
    if other := learn_flavor(near, flavor):
        found.append(other)
        flavor = Flavor(str(other.options["flavor"]))
    found += learn_layout(near, tables, flavor)
    found += learn_libraries(near)
    known = {k: v for each in found if isinstance(each, Learned) for k, v in each.options.items()}
    found += learn_bases(near, tables, flavor, known)
    found += (_for_services(each, project, chosen) for each in learn_api(project, ordered, chosen))
    found += learn_values(near, flavor)
    found += learn_text(near)
    return Style(
        tuple(each for each in found if isinstance(each, Learned)),
        tuple(each for each in found if isinstance(each, NotLearned)),
        chosen,
        tuple(features),
    )


def _for_services(
    found: Learned | NotLearned, project: Project, like: Feature
) -> Learned | NotLearned:
    """A service must not depend on the controllers' package, nor on a module that it cannot see."""
    controller = like.classes.get(Role.CONTROLLER)
    below = like.classes.get(Role.SERVICE) or like.classes.get(Role.DAO)
    if not (isinstance(found, Learned) and controller and below):
        return found
    home = next(each for each in project.modules if each.name == below.module)
    web = (
        "" if f"{below.package}.".startswith(f"{controller.package}.") else f"{controller.package}."
    )
    for key in found.options.keys() & _IN_SERVICES:
        names = set(re.findall(r"(?:[a-z_]\w*\.)+[A-Z]\w*", str(found.options[key])))
        for used in (each for each in project.types if each.qualified_name in names):
            hidden = used.module not in (home.name, *home.siblings)
            if hidden or (web and used.qualified_name.startswith(web)):
                return NotLearned(
                    key, f"{used.name} belongs to the controllers, so no service may use it."
                )
    return found
