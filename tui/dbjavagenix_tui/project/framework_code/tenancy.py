"""How the project keeps one tenant's rows from another's."""

import re
from collections.abc import Mapping

from dbjavagenix_tui.java.elements import METHOD, Element, JavaFiles
from dbjavagenix_tui.java.expressions import origin, string_of
from dbjavagenix_tui.java.scopes import implementations, method_of, static_method
from dbjavagenix_tui.java.words import has_annotation, in_code, makes
from dbjavagenix_tui.project.framework_code.annotations import snake_case, unquoted
from dbjavagenix_tui.project.framework_code.declarations import property_name
from dbjavagenix_tui.project.frameworks import Tenancy, TenancyKind, TenantFilter

_HANDLER = "TenantLineHandler"
_COLUMN_METHOD = "getTenantIdColumn"
_DEFAULT_COLUMN = "tenant_id"
_FILTER_PARTS = ("name", "condition")
_FILTER = re.compile(r"(\S+) \s*(\w+)\s*=\s*:\w+\s*")
_OF_TENANTS = re.compile("tenant", re.IGNORECASE)
_HIBERNATES = re.compile(rb"org\.hibernate\.annotations\.(?:TenantId\b|\*)")


def read_tenancy(code: Mapping[str, bytes], files: JavaFiles) -> Tenancy | None:
    about_tenants = {path: data for path, data in code.items() if b"Tenant" in data}
    return _plugin(about_tenants, files) or _hibernate(about_tenants, files)


def tenant_filter(code: Mapping[str, bytes], files: JavaFiles) -> TenantFilter | None:
    """One that compares a column, and always gets its value from the same static method."""
    parsed = files.with_word(code, "enableFilter")
    columns = {
        found[1]: found[2]
        for file in (files.with_word(code, "@Filter(") if parsed else ())
        for each in file.find("annotation")
        if (stated := dict(each.named_arguments)).keys() >= {"name", "condition"}
        if (found := _FILTER.fullmatch(" ".join(string_of(stated[k]) or "" for k in _FILTER_PARTS)))
        if _OF_TENANTS.search(found[0])
    }
    filters = {
        (columns[name], "" if value.arguments else static_method(value)): file.file.path
        for file in (parsed if columns else ())
        for call in file.find("method_invocation")
        if call.name == "setParameter" and call.arguments[1:] and (on := call.child("object"))
        if (enabled := origin(on)).name == "enableFilter" and enabled.arguments
        if (name := string_of(enabled.arguments[0]) or "") in columns
        for value in [origin(call.arguments[1])]
    }
    if len(filters) != 1:
        return None
    [((column, method), source)] = filters.items()
    return TenantFilter(column, f"{method}()", source) if method else None


def _plugin(code: Mapping[str, bytes], files: JavaFiles) -> Tenancy | None:
    handlers = implementations(files.with_word(code, _HANDLER, _COLUMN_METHOD), _HANDLER)
    sources = {_column(each): each.file.path for each in handlers}
    for path, data in code.items():
        # Kotlin's method bodies are not read.
        if path.endswith(".kt") and in_code(data, _HANDLER, rf":\s*{_HANDLER}\s*[{{,]"):
            overridden = in_code(data, _COLUMN_METHOD, _COLUMN_METHOD)
            sources["" if overridden else _DEFAULT_COLUMN] = path
    if sources:
        column, source = next(iter(sources.items()))
        return Tenancy(TenancyKind.PLUGIN, column if len(sources) == 1 else "", source)
    made = (path for path, data in code.items() if makes(data, "TenantLineInnerInterceptor"))
    return next((Tenancy(TenancyKind.PLUGIN, _DEFAULT_COLUMN, path) for path in made), None)


def _column(handler: Element) -> str:
    method = method_of(handler, _COLUMN_METHOD, 0)
    if method is None:
        return _DEFAULT_COLUMN
    results = {
        _DEFAULT_COLUMN if result.text.endswith(f"super.{_COLUMN_METHOD}()") else string_of(result)
        for statement in method.find("return_statement")
        for result in statement.children
    }
    return unquoted(results.pop() or "") if len(results) == 1 else ""


def _hibernate(code: Mapping[str, bytes], files: JavaFiles) -> Tenancy | None:
    for path, data in code.items():
        if _HIBERNATES.search(data) and has_annotation(data, "TenantId"):
            columns = (
                _member_column(member)
                for file in files.with_word({path: data}, "TenantId")
                for member in file.find("field_declaration", METHOD)
                if member.has_annotation("TenantId")
            )
            return Tenancy(TenancyKind.HIBERNATE, next(columns, ""), path)
    return None


def _member_column(member: Element) -> str:
    if stated := (member.annotation("Column") or {}).get("name"):
        return unquoted(string_of(stated) or "")
    return snake_case(property_name(member))
