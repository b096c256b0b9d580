"""What each flavor calls its layers, and what ticking one did. The recipe's names stay."""

from collections.abc import Collection, Sequence

from dbjavagenix_tui.codegen.artifacts import TABLE_LAYERS, Layer
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.options import with_needed_layers
from dbjavagenix_tui.codegen.recipe.model import Flavor, Options

XML_MAPPER = "XML mapper"
_CONVERTER = "converter"


def layer_name(layer: Layer, flavor: Flavor) -> str:
    rules = FLAVORS[flavor]
    if layer is Layer.MAPPER:
        return XML_MAPPER if rules.xml else _CONVERTER
    return rules.dao_suffix.lower() if layer is Layer.DAO else layer.value


def role_name(role: str, flavor: Flavor) -> str:
    """For a key of `[class_names]`, `[packages]` and the like."""
    return layer_name(Layer.DAO, flavor) if role == Layer.DAO else role.replace("_", " ")


def is_generated(layer: Layer, options: Options) -> bool:
    """Whether it is chosen, or needed by a layer that is."""
    return layer in with_needed_layers(options.layers, options.flavor)


def _generated(layers: Collection[Layer], flavor: Flavor) -> list[str]:
    """Beside an XML mapper, the converter comes and goes with the DTOs."""
    present = with_needed_layers(layers, flavor)
    names = [layer_name(each, flavor) for each in TABLE_LAYERS if each in present]
    beside = FLAVORS[flavor].xml and Layer.MAPPER in present and Layer.DTO in present
    return [_CONVERTER] * beside + names


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def what_the_tick_did(layer: Layer, before: Options, after: Options) -> str:
    old, new = (_generated(each.layers, each.flavor) for each in (before, after))
    name = layer_name(layer, after.flavor)
    if name in new:
        others = [each for each in new if each not in (*old, name)]
        return f"Ticked {name}{f', and with it {_listed(others)}' if others else ''}."
    if others := [each for each in old if each not in (*new, name)]:
        return f"Unticked {name}, and what needs it: {_listed(others)}."
    return f"Unticked {name}."


def what_was_kept(chosen: Collection[Layer], flavor: Flavor) -> str:
    """Of the layers that a table gets although they were not chosen. Empty if there are none."""
    kept = [layer_name(e, flavor) for e in with_needed_layers(chosen, flavor) if e not in chosen]
    return f"Kept, as other layers need it: {_listed(kept)}" if kept else ""
