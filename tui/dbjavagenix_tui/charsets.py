"""Each file's encoding, as its own format or the build states it. Nothing is guessed."""

import codecs
import posixpath
import re

from msgspec import Struct

from dbjavagenix_tui.errors import UserError

UTF_8 = "UTF-8"

_LATIN_1 = "ISO-8859-1"
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_XML_DECLARATION = re.compile(rb"""\s*<\?xml\s[^>]*?\bencoding\s*=\s*["']([\w.:-]+)["']""")
_NOT_ASCII = re.compile("[^\x00-\x7f]")
# Java's names that Python does not know.
_ALIASES = {"windows-31j": "cp932", "x-windows-949": "cp949", "x-windows-950": "cp950"}


class Charsets(Struct, frozen=True):
    java: dict[str, str] = {}
    """The source encoding of each module, by its folder."""

    def of(self, path: str, data: bytes = b"") -> str:
        """For XML and YAML, the start of `data` says which."""
        if path.endswith(".java"):
            while path and path not in self.java:
                path = posixpath.dirname(path.rstrip("/"))
            return self.java.get(path or ".", UTF_8)
        if path.endswith(".properties"):
            return _LATIN_1
        if path.endswith((".xml", ".yml", ".yaml")) and data.startswith(_UTF_16_MARKS):
            return "UTF-16"
        declared = _XML_DECLARATION.match(data) if path.endswith(".xml") else None
        return declared[1].decode() if declared else UTF_8

    def decode(self, path: str, data: bytes) -> str:
        return decode(data, path, self.of(path, data))

    def as_utf_8(self, path: str, data: bytes) -> bytes:
        """For a parser that takes bytes."""
        charset = self.of(path, data)
        return data if charset == UTF_8 else decode(data, path, charset).encode()

    def from_utf_8(self, path: str, data: bytes) -> bytes:
        """The bytes to store. If they are the same, they are that very object."""
        charset = self.of(path, data)
        if charset == UTF_8:
            return data
        mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
        try:
            stored = mark + data.decode("utf-8-sig").encode(_codec(charset, path))
        except UnicodeEncodeError as error:
            line = error.object.count("\n", 0, error.start) + 1
            cause = f"line {line} has {error.object[error.start]}, which {charset} cannot hold."
            raise UserError(f"Cannot write {path}", cause, "Save the file as UTF-8.") from error
        return data if stored == data else stored

    def escaped(self, path: str, text: str) -> str:
        """Generated text, with Java's escapes for what the file's encoding cannot hold."""
        if text.isascii() or (charset := self.of(path)) == UTF_8:
            return text
        # Some readers take a properties file for UTF-8, and escapes are right for all of them.
        codec = "ascii" if path.endswith(".properties") else _codec(charset, path)

        def spelled(found: re.Match[str]) -> str:
            # Not just encodable: Shift_JIS would turn a yen sign into a backslash.
            if found[0].encode(codec, "ignore").decode(codec) == found[0]:
                return found[0]
            return "\\u" + found[0].encode("utf-16-be").hex(" ", 2).replace(" ", "\\u")

        return _NOT_ASCII.sub(spelled, text)


def decode(data: bytes, name: str, charset: str = UTF_8) -> str:
    """Without UTF-8's BOM, if it has one. Line ends stay as they are."""
    codec = _codec(charset, name)
    try:
        return data.removeprefix(codecs.BOM_UTF8).decode(codec)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        fix = f"Save the file as {charset}."
        raise UserError(
            f"Cannot read {name}", f"line {line} is not {charset} text.", fix
        ) from error


def source_encoding(stated: str, build_file: str) -> str:
    """What a build states, checked. UTF-8 where it states nothing that can be made out."""
    if not stated or "$" in stated:
        return UTF_8
    return UTF_8 if _codec(stated, build_file) == "utf-8" else stated


def _codec(charset: str, named_in: str) -> str:
    try:
        codec = codecs.lookup(_ALIASES.get(charset.lower(), charset)).name
        "a".encode(codec)  # Refuses Python's codecs that are not for text.
    except (LookupError, ValueError) as error:
        cause = f"it names the encoding {charset}, which is not known."
        raise UserError(f"Cannot read {named_in}", cause, "Name one such as UTF-8.") from error
    return codec
