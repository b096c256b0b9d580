"""What follows from the options once their flavor is looked up."""

from collections.abc import Iterable

from msgspec import structs

from dbjavagenix_tui.codegen.artifacts import Layer, complete_layers
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS, UNIVERSAL
from dbjavagenix_tui.codegen.recipe.model import ClassNames, Flavor, Options
from dbjavagenix_tui.codegen.recipe.validation import check_values


def check_options(options: Options) -> None:
    """Raises a UserError that names the first invalid option."""
    check_values(options, class_patterns(options))


def class_patterns(options: Options, dao_suffix: str = "") -> ClassNames:
    names = options.class_names
    suffix = dao_suffix or FLAVORS[options.flavor].dao_suffix
    return structs.replace(names, dao=names.dao or "{name}" + suffix)


def with_needed_layers(layers: Iterable[Layer], flavor: Flavor = UNIVERSAL) -> tuple[Layer, ...]:
    """The layers with all those that they need to compile and run."""
    return complete_layers(layers, FLAVORS[flavor].xml)
