"""Java's `.properties` format, which Spring and Gradle both use."""

from collections.abc import Iterator

from dbjavagenix_tui.errors import UserError


def properties_documents(text: str, path: str) -> Iterator[dict[str, str]]:
    """One for the whole file, unless `#---` divides it."""
    import javaproperties

    if "\0" in text:
        cause = "it is saved as UTF-16, and Java finds no setting in such a file."
        raise UserError(f"Cannot read {path}", cause, "Save it as ISO-8859-1 or as ASCII.")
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
