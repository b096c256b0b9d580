"""Keeping names and comments as text in Java, Javadoc, XML and MyBatis statements."""

import html
import re
import textwrap
from functools import lru_cache

_WIDTH = 120
# What XML cannot hold, what ends a Java line, and the marks that reorder text in an editor.
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# The end of the comment, a Unicode escape (which javac reads even there), and a tag.
_JAVADOC_SYNTAX = re.compile(r"(?<=\*)/|\\(?=u)|(?<!\w)@")
# Most comments are such, and need none of the steps that others do.
_PLAIN_WORDS = re.compile(r"[\w.,:;()-]+(?: [\w.,:;()-]+)*")
_JAVA_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}


def is_plain_text(name: str) -> bool:
    """Whether a name can stand in a statement of an XML mapper."""
    return not _INVISIBLE.search(name.replace("\t", "").replace("\n", ""))


def one_line(text: str) -> str:
    return " ".join(_INVISIBLE.sub(" ", text).split())


@lru_cache(maxsize=4096)
def java_string(text: str) -> str:
    """A string literal, with its quotes."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    visible = _INVISIBLE.sub(lambda c: _JAVA_ESCAPES.get(c[0], f"\\u{ord(c[0]):04x}"), escaped)
    return f'"{visible}"'


@lru_cache(maxsize=4096)
def javadoc_text(text: str) -> str:
    if _PLAIN_WORDS.fullmatch(text):
        return text
    escaped = html.escape(one_line(text), quote=False)
    return _JAVADOC_SYNTAX.sub(lambda found: f"&#{ord(found[0])};", escaped)


def javadoc_lines(text: str, indent: int = 0, tag: str = "") -> str:
    """Lines for the inside of a Javadoc comment, the first without its indent."""
    line = f" * {tag} {javadoc_text(text)}" if tag else f" * {javadoc_text(text)}"
    if indent + len(line) <= _WIDTH:
        return line.rstrip()
    lines = textwrap.wrap(
        line,
        _WIDTH - indent,
        subsequent_indent=" *     " if tag else " * ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return ("\n" + " " * indent).join(lines)


def javadoc(text: str, indent: int = 0) -> str:
    """A whole comment, on one line if it fits."""
    short = f"/** {javadoc_text(text)} */"
    if indent + len(short) <= _WIDTH:
        return short
    margin = " " * indent
    return f"/**\n{margin}{javadoc_lines(text, indent)}\n{margin} */"


@lru_cache(maxsize=4096)
def xml_attribute(text: str) -> str:
    escaped = html.escape(text, quote=False).replace('"', "&quot;")
    return escaped.replace("\n", "&#10;").replace("\t", "&#9;")


@lru_cache(maxsize=4096)
def xml_sql(sql: str) -> str:
    """SQL in a MyBatis script, in which nothing is taken for a parameter or an expression."""
    escaped = html.escape(sql, quote=False).replace("\n", "&#10;")
    return escaped.replace("${", "${'$'}{").replace("#{", "\\#{")
