"""Which logins may use a stored password, where it is not the user who names the server."""

from msgspec import structs

from dbjavagenix_tui.codegen.recipe.file import RECIPE_FILE
from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.schema.model import Engine
from dbjavagenix_tui.workflow.sources.datasources import found_sources
from dbjavagenix_tui.workflow.workspace import Workspace

# Given None, `log_in` looks for a stored password. Given "", libpq still looks in .pgpass.
_NO_PASSWORD = dict.fromkeys(Engine, "") | {Engine.POSTGRESQL: "none"}


class Trust:
    def __init__(self) -> None:
        self._foreign: set[Address] = set()
        """Accounts that a caller made up. A write may pin one in the recipe, to no effect here."""

    def password_for(
        self, address: Address, workspace: Workspace | None, given: str | None
    ) -> str | None:
        """What to log in with. It is None, for a stored one, only if the account is trusted."""
        if self._is_trusted(_account(address), workspace):
            return given
        return given or address.password or _NO_PASSWORD[address.engine]

    def _is_trusted(self, account: Address, workspace: Workspace | None) -> bool:
        """Whether the environment, the recipe or the project names this very server and account."""
        sources = found_sources(workspace)
        origins = {e.origin for e in sources if e.address and _account(e.address) == account}
        if not origins:
            self._foreign.add(account)
        return bool(origins - {RECIPE_FILE}) or account not in self._foreign


def _account(address: Address) -> Address:
    return structs.replace(address, password=None, database="")
