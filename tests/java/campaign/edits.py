"""Random hand edits to one table's files. Each leaves the code as right as it found it."""

import re

from dbjavagenix_tui.changes.storage.store import read_manifest
from tests.changes.refactoring import move_class
from tests.java.campaign.tables import camel, pascal

_COMPONENTS = r"(?s)\brecord \w+\((.*?)\)\s+(?:implements [^{]+)?\{"
_ARGUMENTS = r"(?s)toResponse\(.*?return new \w+\((.*?)\);"
_INSERT = (
    r"(?s)INTO \w+ \(([^()]*)\n *\) VALUES\s+(?:\(|<foreach.*?>)(.*?)\n *(?:\)|</foreach>)\n",
    r'(?s)<trim prefix="\(".*?>(.*?)\n *</trim>\s*<trim prefix="VALUES.*?>(.*?)\n *</trim>',
)


class Edits:
    def __init__(self, root, table, random):
        self.root, self.table, self.random = root, table, random
        files = read_manifest(root).files.items()
        self.paths = {
            r.template.partition(".")[0]: root / p for p, r in files if r.table == table.name
        }

    def some(self, number):
        edits = [self.move_component] * 3 + [self.add_component, self.wrap_argument]
        edits += [self.move_request_component, self.trim_value, self.annotate, self.add_method]
        edits += [self.move_inserted, self.wrap_inserted]
        for edit in self.random.choices(edits, k=number):
            edit()

    def move_component(self):
        a, b = self.random.random(), self.random.random()
        self._list("response", _COMPONENTS, lambda items: _move(items, a, b))
        self._list("converter", _ARGUMENTS, lambda items: _move(items, a, b))

    def move_request_component(self):
        a, b = self.random.random(), self.random.random()
        self._list("request", _COMPONENTS, lambda items: _move(items, a, b))

    def add_component(self):
        name = self._mark("own")
        self._add(f"String {name}", f'"{name}-value"')

    def anticipate(self, column):
        """Shows a column that is about to come."""
        kind = "String" if "TEXT" in column.sql else "Integer"
        self._add(f"{kind} {camel(column.name)}", f"entity.get{pascal(column.name)}()")

    def wrap_argument(self):
        getter = rf"entity\.get{pascal(self._text_column())}\(\)"
        self._replace("converter", getter, r"String.valueOf(\g<0>)")

    def trim_value(self):
        name = self._text_column()
        self._replace(
            "converter", rf"(set{pascal(name)}\(request\.{camel(name)}\(\))", r"\1.trim()"
        )

    def annotate(self):
        number = self.random.choice(self.table.others)
        field = rf"private \w+ {camel(self.table.columns[number].name)};"
        self._replace("entity", field, rf"\g<0> // {self._mark('note', number)}")

    def add_method(self):
        field = camel(self.table.columns[self.table.pinned].name)
        method = (
            f"\n    int {self._mark('size')}() {{\n        return {field}.length();\n    }}\n}}\n"
        )
        self._replace("entity", r"\}\s*\Z", method)

    def move_inserted(self):
        a, b = self.random.random(), self.random.random()
        text = self._read("mapper")
        found = next(filter(None, (re.search(each, text) for each in _INSERT)), None)
        for group in (2, 1) if found else ():
            lines = found[group].split("\n")[1:]
            _move(lines, a, b)
            if found.re.pattern == _INSERT[0]:
                lines = ",\n".join(line.rstrip(",") for line in lines).split("\n")
            text = "\n".join((text[: found.start(group)], *lines)) + text[found.end(group) :]
            self.paths["mapper"].write_text(text, "utf-8")

    def wrap_inserted(self):
        value = rf"(?m)^( +)(#\{{{camel(self._text_column())}\}})"
        self._replace("mapper", value, r"\1trim(\2)")

    def move_class(self):
        """The manifest has its new path only after the next write, so this comes last."""
        path = self.paths[
            self.random.choice(["entity", "request", "response", "converter", "controller"])
        ]
        old = ".".join(path.relative_to(self.root / "src/main/java").with_suffix("").parts)
        package = self.random.choice([old.rpartition(".")[0], "com.acme.moved"])
        move_class(self.root, old, f"{package}.Moved{self.random.randrange(10**6)}")

    def _mark(self, word, column=None):
        mark = f"{word}{self.random.randrange(10**6):06}"
        self.table.marks[mark] = column
        return mark

    def _text_column(self):
        return self.random.choice([c.name for c in self.table.columns.values() if "TEXT" in c.sql])

    def _add(self, component, argument):
        at = self.random.random()
        for role, pattern, item in (
            ("response", _COMPONENTS, component),
            ("converter", _ARGUMENTS, argument),
        ):
            self._list(
                role, pattern, lambda items, new=item: items.insert(int(at * (len(items) + 1)), new)
            )

    def _read(self, role):
        return self.paths[role].read_text("utf-8") if role in self.paths else ""

    def _replace(self, role, pattern, template):
        if text := self._read(role):
            self.paths[role].write_text(re.sub(pattern, template, text, count=1), "utf-8")

    def _list(self, role, pattern, change):
        text = self._read(role)
        found = re.search(pattern, text)
        items = [item.strip() for item in re.split(r",\s*\n", found[1])]
        change(items)
        indent = " " * (16 if role == "converter" else 8)
        listed = ",".join(f"\n{indent}{item}" for item in items)
        self.paths[role].write_text(text[: found.start(1)] + listed + text[found.end(1) :], "utf-8")


def _move(items, source, target):
    """The places are fractions, so that two lists of one length change alike."""
    item = items.pop(int(source * len(items)))
    items.insert(int(target * (len(items) + 1)), item)
