"""Checks of the values in a recipe. Each error names its key."""

import re
from collections.abc import Iterable

from msgspec import structs

from dbjavagenix_tui.codegen.artifacts import TABLE_LAYERS, Layer
from dbjavagenix_tui.codegen.recipe.file import recipe_key
from dbjavagenix_tui.codegen.recipe.model import ClassNames, ColumnOverride, Options
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.java.syntax import is_expression, is_identifier, is_qualified_name

_ROUTE = re.compile(r"/?(?:[\w~-][\w.~-]*/?)*", re.ASCII)
_ANNOTATION = re.compile(r"@((?:[a-z_]\w*\.)+)([A-Z][\w.]*)(\(.*\))?", re.DOTALL)
_PLAIN_VALUE = re.compile(r"[\w .:+-]*")


def bad_recipe(key: str, problem: str, fix: str) -> UserError:
    return UserError("Bad recipe", f"{key} {problem}.", fix)


def check_route(key: str, route: str) -> None:
    if not _ROUTE.fullmatch(route):
        raise bad_recipe(key, f'cannot be "{route}"', "Use letters, digits, - and /.")


def check_layers(key: str, layers: Iterable[Layer]) -> None:
    if set(layers).isdisjoint(TABLE_LAYERS):
        raise bad_recipe(
            key, "names no layer of a table", f"Choose from {', '.join(TABLE_LAYERS)}."
        )


def check_values(options: Options, patterns: ClassNames) -> None:
    """`patterns` are the class names, with the flavor's default filled in."""
    _check_packages(options)
    _check_class_names(patterns)
    check_route("options.route_prefix", options.route_prefix)
    check_layers("options.layers", options.layers)
    superclass = options.superclass
    if superclass and not ("." in superclass and is_qualified_name(superclass)):
        fix = "Give its qualified name, such as com.example.BaseEntity."
        raise bad_recipe("options.superclass", f'cannot be "{superclass}"', fix)
    if options.superclass_columns and not superclass:
        raise bad_recipe("options.superclass_columns", "needs options.superclass", "Set both.")
    for annotation in options.controller_annotations:
        split_annotation(annotation)
    _check_soft_delete(options)
    if (options.current_tenant or options.tenant_claim) and not options.tenant_column:
        raise bad_recipe("options.tenant_column", "is missing", "Name the tenant's column.")


def _check_packages(options: Options) -> None:
    parts = {f"packages.{key}": name for key, name in structs.asdict(options.packages).items()}
    parts |= {f"prefix_groups.{key}": name for key, name in options.prefix_groups.items()}
    named = {"package": options.package} | {key: name for key, name in parts.items() if name}
    for key, name in named.items():
        # The JVM loads no class of ours under `java`.
        plain = name if key == "packages.support" else re.sub(r"\{feature(:lower)?\}", "x", name)
        if not is_qualified_name(plain) or (key == "package" and name.split(".")[0] == "java"):
            cause = f'options.{key} "{name}" is not a legal Java package.'
            fix = "Use names of letters and digits, with dots between and no Java keyword."
            raise UserError("Bad package", cause, fix, Kind.ATTENTION)


def _check_class_names(patterns: ClassNames) -> None:
    seen: dict[str, str] = {}
    for role, pattern in structs.asdict(patterns).items():
        key = f"options.class_names.{role}"
        example = pattern.replace("{name}", "Order")
        if pattern.count("{name}") != 1 or not is_class_name(example):
            fix = "Write {name} once, with letters around it: {name}Dto."
            raise bad_recipe(key, f'cannot be "{pattern}"', fix)
        other = seen.setdefault(pattern.lower(), key)
        if other != key:
            raise bad_recipe(key, f"is the same as {other}", "Give each its own pattern.")


def _check_marks(prefix: str, live: str, deleted: str) -> None:
    for state, value in (("live", live), ("deleted", deleted)):
        if not _PLAIN_VALUE.fullmatch(value):
            fix = "Write the bare value, without quotes: 0, N, true, null or now."
            raise bad_recipe(prefix + state, f'cannot be "{value}"', fix)
    if live in (deleted, "now"):
        fix = "Live rows need one fixed value of their own, such as 0 or null."
        raise bad_recipe(f"{prefix}live", f'cannot be "{live}"', fix)


def _check_soft_delete(options: Options) -> None:
    _check_marks("options.soft_delete_", options.soft_delete_live, options.soft_delete_deleted)
    column = options.version_column
    if column and column.casefold() == options.soft_delete_column.casefold():
        problem = "is the same as options.soft_delete_column"
        raise bad_recipe("options.version_column", problem, "Give each its own column.")


def check_column(override: ColumnOverride, *key: str) -> None:
    expression = override.expression
    if expression is not None and (override.set_by or not is_expression(expression)):
        problem = "excludes set_by" if override.set_by else f"is no Java expression: {expression}"
        fix = 'Give one expression, with qualified names: "org.acme.Users.current()".'
        raise bad_recipe(recipe_key(*key, "expression"), problem, fix)
    if (override.live is None) != (override.deleted is None):
        raise bad_recipe(recipe_key(*key), "needs both live and deleted", "Set the other too.")
    if override.live is not None and override.deleted is not None:
        _check_marks(f"{recipe_key(*key)}.", override.live, override.deleted)


def is_class_name(name: str) -> bool:
    return is_identifier(name) and name[0].isupper() and "$" not in name


def split_annotation(source: str) -> tuple[str, str, str]:
    """Its package, its name and its arguments."""
    found = _ANNOTATION.fullmatch(source.strip())
    if found is None:
        fix = 'Write it with its package: @org.acme.Audited("orders").'
        raise bad_recipe("options.controller_annotations", f"cannot hold {source}", fix)
    return found[1].removesuffix("."), found[2], found[3] or ""
