"""Java's `.properties` format, which Spring and Gradle both use."""

from collections.abc import Iterator

from dbjavagenix_tui.errors import UserError


def properties_documents(text: str, path: str) -> Iterator[dict[str, str]]:
    """One for the whole file, unless `#---` divides it."""
    import javaproperties

    document: dict[str, str] = {}
    line = 1
    try:
        for entry in javaproperties.parse(text):
            if isinstance(entry, javaproperties.KeyValue):
                document[entry.key] = entry.value
            elif entry.source.rstrip() in ("#---", "!---"):
                yield document
                document = {}
            line += entry.source.count("\n")
    except javaproperties.InvalidUEscapeError as error:
        raise UserError(
            f"Cannot read {path}",
            f"line {line}: \\u is not followed by four hexadecimal digits.",
            "Write a backslash as \\\\.",
        ) from error
    yield document
