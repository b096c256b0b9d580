"""What the recipe says of one table, read from its TOML."""

from fnmatch import fnmatch


class Pinned:
    def __init__(self, recipe, table):
        options, own = recipe.get("options", {}), recipe.get("table", {}).get(table.id, {})
        self._patterns, self._columns = recipe.get("columns", {}), own.get("columns", {})
        self.key = tuple(own.get("key", table.primary_key))
        self.relations = own.get("relations", {})
        self.live = self.version = None
        self.fixed = {}
        """What the soft-delete and version columns hold in a new row."""
        for name in (column.name for column in table.columns):
            settings = self._settings(name)
            if "live" in settings or name == options.get("soft_delete_column"):
                self.live = name, settings.get("live", options.get("soft_delete_live", "0"))
                self.fixed[name] = None if self.live[1] == "null" else self.live[1]
            elif settings.get("version") or name == options.get("version_column"):
                self.version, self.fixed[name] = name, 0

    def is_enum(self, column):
        return self._settings(column).get("enum", False)

    def is_set_by_server(self, column):
        return "set_by" in self._settings(column)

    def _settings(self, column):
        found = {}
        for pattern, settings in self._patterns.items():
            found |= settings if fnmatch(column.lower(), pattern.lower()) else {}
        return found | self._columns.get(column, {})
