"""The Java, Spring Boot, database and framework settings that the code is generated for."""

from msgspec import Struct

from dbjavagenix_tui.project.frameworks import Auditing, JsonSettings, PlusSettings, Tenancy
from dbjavagenix_tui.schema.model import Engine


class Platform(Struct, frozen=True):
    """What the code is compiled for and runs on."""

    engine: Engine
    boot: tuple[int, int] = (3, 5)
    java: int = 17
    patch: int = 99
    """Of the Boot version."""
    driver: str | None = None
    """The word after `jdbc:` in the project's first datasource."""
    counts_changed_rows: bool = False
    """MySQL's useAffectedRows: an UPDATE that sets the same values again reports no row."""
    plus: PlusSettings = PlusSettings()
    tenancy: Tenancy | None = None
    auditing: Auditing = Auditing()
    json: JsonSettings = JsonSettings()
    plus_version: tuple[int, ...] = ()
    """Of MyBatis-Plus, where the build states it."""
    security: bool = False
    """The project has Spring Security."""
    tokens: bool = False
    """It accepts bearer tokens, as a resource server."""
    application: str = ""
    """The qualified name of its class."""

    @property
    def header_binder(self) -> str:
        """The class that binds request headers to a filter, if there is one that can be stopped."""
        if (*self.boot, self.patch) < (3, 4, 1):
            return ""
        moved = (*self.boot, self.patch) >= (4, 0, 1)
        package = "support" if moved else "mvc.method.annotation"
        return f"org.springframework.web.servlet.{package}.ExtendedServletRequestDataBinder"

    @property
    def ee(self) -> str:
        return "jakarta" if self.boot >= (3, 0) else "javax"

    @property
    def records(self) -> bool:
        return self.java >= 17
