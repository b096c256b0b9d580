"""What follows from the options once their flavor is looked up."""

from collections.abc import Iterable

from msgspec import structs

from dbjavagenix_tui.codegen.artifacts import Layer, complete_layers
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS, UNIVERSAL
from dbjavagenix_tui.codegen.recipe.file import options_of, recipe_key
from dbjavagenix_tui.codegen.recipe.model import ClassNames, Flavor, Options, Recipe
from dbjavagenix_tui.codegen.recipe.style_validation import check_style
from dbjavagenix_tui.codegen.recipe.validation import check_values
from dbjavagenix_tui.errors import UserError


def check_options(options: Options) -> None:
    """Raises a UserError that names the first invalid option."""
    check_values(options, class_patterns(options))
    check_style(options)


def options_by_group(options: Options, recipe: Recipe) -> dict[str, Options]:
    """Those of each group, after the recipe's own under the empty name. All are checked."""
    check_options(options)
    found = {"": options}
    for name, group in recipe.groups.items():
        key = recipe_key("groups", name)
        found[name] = options_of(group, options)
        try:
            check_options(found[name])
        except UserError as error:
            raise UserError(error.title, f"{key}.{error.cause}", error.fix, error.kind) from None
    return found


def class_patterns(options: Options, dao_suffix: str = "") -> ClassNames:
    names = options.class_names
    suffix = dao_suffix or FLAVORS[options.flavor].dao_suffix
    return structs.replace(names, dao=names.dao or "{name}" + suffix)


def with_needed_layers(layers: Iterable[Layer], flavor: Flavor = UNIVERSAL) -> tuple[Layer, ...]:
    """The layers with all those that they need to compile and run."""
    return complete_layers(layers, FLAVORS[flavor].xml)
