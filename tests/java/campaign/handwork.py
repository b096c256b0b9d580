"""What a developer does to generated files, whatever their text. Each line gets its own mark."""

import re
from itertools import count

from dbjavagenix_tui.changes.storage.store import read_manifest
from tests.changes.refactoring import move_class

MARK = "hand[0-9]+"
_SOURCES = "src/main/java/"
_BODY = r"(?m)^    (?:public|private) [\w<>]+ \w+\(.*\) \{$"
_FIELD = r"(?m)^    private \w+ \w+;$"
_OWN_NAME = rf"(boolean {MARK}\()\w+"


class Handwork:
    def __init__(self, random):
        self.random, self._numbers = random, count(1)

    def edit(self, root):
        paths = _generated(root)
        # Most work goes into a few files, so that branches meet there.
        busy = [path for path, each in paths.items() if each.table and each.layer == "entity"]
        path = root / self.random.choice(self.random.choice([busy or [*paths], [*paths]]))
        text = path.read_text("utf-8")
        edits = [self._member, self._member, self._statement, self._comment, self._removal]
        edit = self._query if path.suffix == ".xml" else self.random.choice(edits)
        path.write_text(edit(text, path.stem), "utf-8")

    def refactor(self, root):
        """Renames or moves a class, and gives its kind."""
        java = {p: each.template for p, each in _generated(root).items() if p.endswith(".java")}
        kinds = {path: _kind(template) for path, template in java.items()}
        kind = self.random.choice(sorted({*kinds.values()}))
        old = _class_at(self.random.choice([path for path in kinds if kinds[path] == kind]))
        package, _, name = old.rpartition(".")
        other = f"Moved{next(self._numbers)}"
        # A shared class may use what only its own package sees.
        home = package if kind == "shared" else f"com.acme.moved{next(self._numbers)}"
        places = f"{package}.{other}", f"{home}.{other}", f"{home}.{name}"
        move_class(root, old, self.random.choice([each for each in places if each != old]))
        return kind

    def move_package(self, root):
        home = f"com.acme.model{next(self._numbers)}"
        for path, each in _generated(root).items():
            if each.layer == "dto":
                old = _class_at(path)
                move_class(root, old, f"{home}.{old.rpartition('.')[2]}")

    def _mark(self):
        return f"hand{next(self._numbers)}"

    def _member(self, text, name):
        if re.search(rf"(\benum|@interface) {name}\b", text):
            return self._at(text, r"(?m)^package .*$", f"\n// {self._mark()}")
        lead = "default " if re.search(rf"\binterface {name}\b", text) else ""
        method = f"    {lead}boolean {self._mark()}({name} other) {{\n        return other != this;"
        return re.sub(r"\}\s*\Z", f"\n{method}\n    }}\n}}\n", text)

    def _statement(self, text, name):
        return self._at(text, _BODY, f"\n        int {self._mark()} = 1;")

    def _comment(self, text, name):
        return self._at(text, _FIELD, f" // {self._mark()}")

    def _removal(self, text, name):
        return re.sub(rf"\n *int {MARK} = 1;", "", text, count=1)

    def _query(self, text, name):
        query = f'    <select id="{self._mark()}" resultType="int">SELECT 1</select>\n'
        return text.replace("</mapper>", f"{query}</mapper>")

    def _at(self, text, pattern, addition):
        ends = [each.end() for each in re.finditer(pattern, text)]
        at = self.random.choice(ends) if ends else 0
        return text[:at] + addition * bool(ends) + text[at:]


def mend_names(root):
    """As the compiler would have one do, where git alone has carried a method to another class."""
    for path in root.glob("src/**/*.java"):
        text = path.read_text("utf-8")
        if (mended := re.sub(_OWN_NAME, rf"\g<1>{path.stem}", text)) != text:
            path.write_text(mended, "utf-8")


def _generated(root):
    files = sorted(read_manifest(root).files.items())
    return {path: each for path, each in files if (root / path).exists()}


def _kind(template):
    if template[0].isupper():
        return "shared"
    return "entry" if template.endswith("#entry") else template.partition(".")[0]


def _class_at(path):
    return path.removeprefix(_SOURCES).removesuffix(".java").replace("/", ".")
