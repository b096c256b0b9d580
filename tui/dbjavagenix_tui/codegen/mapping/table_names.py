"""The classes and the route of each table, renamed where they would clash."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import chain
from typing import Self

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.artifacts import TABLE_CLASSES
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.naming import Words
from dbjavagenix_tui.codegen.java.placeholders import Name, fill
from dbjavagenix_tui.codegen.java.reserved import CONTROLLER_ONLY, RESERVED
from dbjavagenix_tui.codegen.mapping.overrides import Overrides
from dbjavagenix_tui.codegen.model import Classes, Constant, JavaEnum, JavaType
from dbjavagenix_tui.codegen.recipe.file import recipe_key
from dbjavagenix_tui.codegen.recipe.model import ClassNames, Options, TableOverride
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe
from dbjavagenix_tui.schema.model import Column, EnumType, Schema, Table


class TableNames(Struct, frozen=True):
    stem: str
    """What stands for `{name}` in the class-name patterns."""
    classes: Classes
    route: str
    placeholders: dict[str, Name] = {}

    @property
    def words(self) -> Words:
        return naming.words_of(self.stem) or ("row",)


def join_package(*parts: str) -> str:
    return ".".join(part for part in parts if part)


class Registry:
    """Hands out names. Simple names are unique across packages, as beans and aliases must be."""

    def __init__(
        self,
        schema: Schema,
        options: Options,
        patterns: ClassNames,
        overrides: Overrides,
        reserved: Iterable[str],
    ) -> None:
        self.renamed: dict[str, TableOverride] = {}
        self._schema = schema
        self._options = options
        self._patterns: dict[str, str] = structs.asdict(patterns)
        self._overrides = overrides
        self._reserved = RESERVED | {name.lower() for name in reserved}
        self._class_owners: dict[str, str] = {}
        self._route_owners: dict[str, str] = {}
        self._shared_enums: dict[EnumType, JavaEnum] = {}

    def reserve(self, classes: Mapping[str, str], routes: Mapping[str, str]) -> None:
        """Takes names for their owners: a table, or # and the name of a shared enum type."""
        self._class_owners |= {name.lower(): owner for name, owner in classes.items()}
        self._route_owners |= {route.lower(): owner for route, owner in routes.items()}

    def with_options(self, options: Options, patterns: ClassNames, reserved: Iterable[str]) -> Self:
        """For a group of tables. Both hand out names from the same pool."""
        other = copy(self)
        other._options, other._patterns = options, structs.asdict(patterns)
        other._reserved = self._reserved | {name.lower() for name in reserved}
        return other

    def name_tables(self, tables: Sequence[Table]) -> dict[str, TableNames]:
        """Names from the recipe come first, then tables whose names need no change."""

        def rank(table: Table, chosen: str | None) -> tuple[bool, bool, str]:
            return chosen is None, self._words(table) != naming.words_of(table.name), table.id

        wanted = {table.id: self._overrides.of_table(table) for table in tables}
        classes = {
            table.id: self._claim_classes(table, wanted[table.id].class_name)
            for table in sorted(tables, key=lambda each: rank(each, wanted[each.id].class_name))
        }
        words = {table.id: self._placeholders(table, classes[table.id][0]) for table in tables}
        routes = {
            table.id: self._claim_route(table, wanted[table.id].route, words[table.id])
            for table in sorted(tables, key=lambda each: rank(each, wanted[each.id].route))
        }
        return {
            table.id: TableNames(*classes[table.id], routes[table.id], words[table.id])
            for table in tables
        }

    def _placeholders(self, table: Table, stem: str) -> dict[str, Name]:
        words = naming.words_of(stem) or ("row",)
        short = words[1:] or words
        patterns = {"names": naming.plural(words), "short": short, "shorts": naming.plural(short)}
        comment = table.comment.strip()
        return {
            **{key: Name(naming.class_name(value), value) for key, value in patterns.items()},
            "feature": self._feature(table),
            "name": Name(stem, words),
            "table": Name(table.name, naming.words_of(table.name) or ("table",)),
            "comment": Name(comment or " ".join(words), naming.words_of(comment) or words),
        }

    def _feature(self, table: Table) -> Name:
        if chosen := self._options.feature:
            return Name(chosen, naming.words_of(chosen))
        words = naming.singular(self._stripped(table)[:1])
        return Name(naming.package_name(words), words)

    def enum_of(self, table: Table, names: TableNames, column: Column, enum: EnumType) -> JavaEnum:
        """The class for a column's enum, or the one that all columns of a named type share."""
        if not enum.name:
            name = names.stem + naming.class_name(naming.words_of(column.name), "Column")
            return self._claim_enum(name, names.classes.entity.package, enum, column.name, table.id)
        if enum not in self._shared_enums:
            schema = "" if enum.schema in ("", self._schema.default_schema) else enum.schema
            name = naming.class_name(_qualified(schema, naming.words_of(enum.name)), "Enum")
            package = join_package(self._base_package(schema), self._options.packages.entity)
            package = fill(package, {"feature": self._feature(table)})
            source = f"{schema}.{enum.name}" if schema else enum.name
            self._shared_enums[enum] = self._claim_enum(name, package, enum, source, "")
        return self._shared_enums[enum]

    def entry_class(self, table: Table, names: TableNames) -> JavaType:
        """Named after all tables, so that accepting a relation renames no class."""
        request = names.classes.request
        before, _, after = request.name.rpartition(names.stem)
        stems = naming.numbered(f"{names.stem}Entry")
        candidates = (f"{before}{stem}{after}" for stem in stems)
        owners = self._class_owners
        name = next(n for n in candidates if owners.setdefault(n.lower(), table.id) == table.id)
        return JavaType(name, request.package)

    def _claim_enum(
        self, name: str, package: str, enum: EnumType, source: str, table: str
    ) -> JavaEnum:
        owners = self._class_owners
        name = next(
            candidate
            for candidate in chain([name], naming.numbered(f"{name}Enum"))
            if (folded := candidate.lower()) not in self._reserved and folded not in CONTROLLER_ONLY
            # Another table's code may have reserved the name for this very type.
            if folded not in owners or (not table and owners[folded] == f"#{source}")
        )
        owners[name.lower()] = table or source
        constants = map(Constant, naming.constant_names(enum.labels), enum.labels)
        return JavaEnum(JavaType(name, package), tuple(constants), source, table)

    def _claim_classes(self, table: Table, chosen: str | None) -> tuple[str, Classes]:
        for attempt, stem in enumerate([chosen] if chosen else self._stems(table)):
            names = self._class_names(stem)
            owners = [self._class_owners.get(name.lower()) for name in names.values()]
            if any(owners):
                continue
            self._class_owners.update((name.lower(), table.id) for name in names.values())
            if attempt:
                self._note_renamed(table, class_name=stem)
            return stem, self._placed(table, names)
        problem = f"gives a class that the table {next(filter(None, owners))} has already"
        raise bad_recipe(recipe_key("table", table.id, "class"), problem, "Choose another name.")

    def _stems(self, table: Table) -> Iterator[str]:
        schema = _own_schema(table)
        as_written = naming.words_of(table.name) or ("table",)
        usual = naming.class_name(_qualified(schema, self._words(table)))
        yield usual
        yield naming.class_name(_qualified(schema, naming.singular(as_written)))
        yield naming.class_name(_qualified(schema, as_written))
        yield from naming.numbered(usual)

    def _class_names(self, stem: str) -> dict[str, str]:
        """`Entity` is added to a name that would hide a type in use."""
        names = {role: pattern.replace("{name}", stem) for role, pattern in self._patterns.items()}
        if names["entity"].lower() in self._reserved:
            names["entity"] = self._patterns["entity"].replace("{name}", f"{stem}Entity")
        folded = {name.lower() for name in names.values()}
        hides = not folded.isdisjoint(self._reserved) or any(
            name.lower() in CONTROLLER_ONLY for role, name in names.items() if role != "entity"
        )
        return self._class_names(f"{stem}Row") if hides or len(folded) < len(names) else names

    def _placed(self, table: Table, names: dict[str, str]) -> Classes:
        groups = self._options.prefix_groups
        group = groups.get(_longest_prefix(table.name, groups), "")
        base = join_package(self._base_package(_own_schema(table)), group)
        packages, feature = self._options.packages, {"feature": self._feature(table)}
        classes = {
            each.role.value: JavaType(
                names[each.role], fill(join_package(base, getattr(packages, each.package)), feature)
            )
            for each in TABLE_CLASSES
        }
        if not self._options.service_interface:
            classes["service_impl"] = classes["service"]
        return Classes(**classes)

    def _base_package(self, schema: str) -> str:
        package = self._options.package
        return f"{package}.{naming.package_name(naming.words_of(schema))}" if schema else package

    def _claim_route(self, table: Table, chosen: str | None, words: dict[str, Name]) -> str:
        pattern = fill(self._options.route, words).strip("/")
        usual = naming.numbered(pattern, "-") if pattern else self._routes(table)
        prefix = "" if pattern else self._options.route_prefix.strip("/")
        for attempt, route in enumerate([chosen.strip("/")] if chosen else usual):
            whole = "/" + "/".join(filter(None, [prefix, route]))
            owner = self._route_owners.setdefault(whole.lower(), table.id)
            if owner == table.id:
                if attempt:
                    self._note_renamed(table, route=route)
                return whole
        problem = f"is the route of the table {owner} already"
        raise bad_recipe(recipe_key("table", table.id, "route"), problem, "Choose another route.")

    def _routes(self, table: Table) -> Iterator[str]:
        schema = _own_schema(table)
        folder = ("-".join(naming.words_of(schema)) or "schema") + "/" if schema else ""
        usual = folder + "-".join(naming.plural(self._stripped(table)))
        yield usual
        yield folder + "-".join(naming.plural(naming.words_of(table.name) or ("table",)))
        yield from naming.numbered(usual, "-")

    def _stripped(self, table: Table) -> Words:
        prefix = _longest_prefix(table.name, self._options.strip_prefixes)
        stripped = naming.words_of(table.name[len(prefix) :])
        return stripped or naming.words_of(table.name) or ("table",)

    def _words(self, table: Table) -> Words:
        return naming.singular(self._stripped(table))

    def _note_renamed(self, table: Table, **names: str) -> None:
        before = self.renamed.get(table.id, TableOverride())
        self.renamed[table.id] = structs.replace(before, **names)


def _own_schema(table: Table) -> str:
    return "" if table.id == table.name else table.schema


def _qualified(schema: str, words: Words) -> Words:
    """With the schema in front, so that the same name in another schema is no clash."""
    prefix = naming.words_of(schema)
    return words if words[: len(prefix)] == prefix else (*prefix, *words)


def _longest_prefix(name: str, prefixes: Iterable[str]) -> str:
    matching = (prefix for prefix in prefixes if name.lower().startswith(prefix.lower()))
    return max(matching, key=len, default="")
