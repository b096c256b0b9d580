"""MyBatis-Plus's global settings, from the application's configuration."""

from dbjavagenix_tui.project.frameworks import PlusSettings
from dbjavagenix_tui.project.spring.settings import Settings, relaxed

DB_CONFIG = "mybatis-plus.global-config.db-config"
# Spring binds `assign-id` and `assignId` to ASSIGN_ID. The other constants are one word each.
_CONSTANTS = {relaxed(name): name for name in ("ASSIGN_ID", "ASSIGN_UUID", "NOT_NULL", "NOT_EMPTY")}


def read_plus(settings: Settings) -> PlusSettings:
    sources: list[str] = []

    def text(name: str, default: str = "") -> str:
        key = f"{DB_CONFIG}.{name}"
        if origin := settings.origin(key):
            sources.append(origin.source)
        return (settings.get(key) or "").strip() or default

    def constant(name: str) -> str:
        written = text(name)
        return _CONSTANTS.get(relaxed(written), written.upper().replace("-", "_"))

    return PlusSettings(
        id_type=constant("id-type"),
        logic_delete_field=text("logic-delete-field"),
        logic_delete_value=text("logic-delete-value", "1"),
        logic_not_delete_value=text("logic-not-delete-value", "0"),
        insert_strategy=constant("insert-strategy"),
        update_strategy=constant("update-strategy"),
        table_prefix=text("table-prefix"),
        schema=text("schema"),
        source=next(iter(sources), ""),
    )
