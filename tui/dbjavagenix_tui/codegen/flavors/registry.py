"""All the flavors."""

from dbjavagenix_tui.codegen.flavors.jpa import rules as jpa
from dbjavagenix_tui.codegen.flavors.mybatis import rules as mybatis
from dbjavagenix_tui.codegen.flavors.mybatis_plus import rules as mybatis_plus
from dbjavagenix_tui.codegen.flavors.mybatis_plus_mixed import rules as mybatis_plus_mixed
from dbjavagenix_tui.codegen.recipe.model import Flavor

# A project gets the first that it shows, so one that builds on another comes before that one.
FLAVORS = {
    Flavor.JPA: jpa.RULES,
    Flavor.MYBATIS_PLUS_MIXED: mybatis_plus_mixed.RULES,
    Flavor.MYBATIS_PLUS: mybatis_plus.RULES,
    Flavor.MYBATIS: mybatis.RULES,
}

UNIVERSAL = Flavor.MYBATIS
"""It can map any table, so it is the default and takes over where another meets an obstacle."""
