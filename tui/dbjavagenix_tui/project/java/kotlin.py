"""The top-level classes of a Kotlin file, with their annotations.

Kotlin's annotations differ from Java's only in brackets and `::class`, so Java's parser reads the
head of each class once those are rewritten.
"""

import re

from dbjavagenix_tui.project.java.declarations import Declaration, java_declarations

_STRING_OR_COMMENT = r'"""(?s:.*?)"""|("(?:\\.|[^"\\\n])*")|//.*|/\*(?s:.*?)\*/'
_TYPE = (
    r"^((?:@[\w.]+(?:\((?:[^()]|\([^()]*\))*\))?\s+)*)(?:[a-z]+ )*?(class|interface|object) (\w+)"
)


def kotlin_declarations(source: str, path: str) -> list[Declaration]:
    code = re.sub(_STRING_OR_COMMENT, lambda found: found[1] or "", source)
    lines = re.findall(r"^(?:package|import) +[\w.`*]+", code, re.MULTILINE)
    java = "".join(f"{line.replace('`', '')};" for line in lines)
    for head, kind, name in re.findall(_TYPE, code, re.MULTILINE):
        rewritten = head.replace("::class", ".class").replace("\\$", "$")
        rewritten = rewritten.replace("[", "{").replace("]", "}")
        rewritten = re.sub(r'\((\s*"[^"]*"(?:\s*,\s*"[^"]*")+\s*)\)', r"({\1})", rewritten)
        java += f"{rewritten} {'interface' if kind == 'interface' else 'class'} {name} {{}}"
    return java_declarations(java.encode(), path)[0]
