"""Texts are compared with LF line ends and no BOM; a file gets its own back when it is written."""

import re
from codecs import BOM_UTF8
from difflib import SequenceMatcher


def plain(text: str) -> str:
    text = text.removeprefix("\ufeff")
    return re.sub("\r+\n", "\n", text) if "\r" in text else text


def encode_like(text: str, old: bytes | None) -> bytes:
    """The bytes of a plain text, with the line ends and BOM of the file that it replaces."""
    data = text.encode()
    if old is None:
        return data
    bom = BOM_UTF8 if old.startswith(BOM_UTF8) else b""
    crlf, ends = old.count(b"\r\n"), old.count(b"\n")
    if crlf == 0:
        return bom + data
    usual = b"\r\n" if 2 * crlf >= ends else b"\n"
    if crlf == ends:
        return bom + data.replace(b"\n", usual)
    # With mixed line ends, each line that stays keeps its own.
    old_lines = old.removeprefix(bom).splitlines(keepends=True)
    lines = data.splitlines(keepends=True)
    matcher = SequenceMatcher(None, [line.replace(b"\r\n", b"\n") for line in old_lines], lines)
    result = [line.replace(b"\n", usual) for line in lines]
    for old_start, start, size in matcher.get_matching_blocks():
        result[start : start + size] = old_lines[old_start : old_start + size]
    return bom + b"".join(result)
