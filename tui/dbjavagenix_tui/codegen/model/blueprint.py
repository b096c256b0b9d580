"""What a user chooses for a new Spring Boot project."""

from msgspec import Struct

from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.project.model import BuildTool

DEFAULT_BOOT = "3.5"


class Blueprint(Struct, frozen=True):
    package: str
    flavor: Flavor = Flavor.MYBATIS
    boot: str = DEFAULT_BOOT
    """A line, such as 3.5, or a full version."""
    java: int | None = None
    """None for the oldest that the Boot line runs on."""
    build_tool: BuildTool = BuildTool.MAVEN
    security: bool = True
    """Without it the endpoints are open, and the application listens on loopback only."""
    tests: bool = True
    wrapper: bool = False
    """Whether to run the build tool for its wrapper, which takes seconds."""
