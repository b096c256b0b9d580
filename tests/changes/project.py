"""A project on disk, generated from tables of sample columns."""

from pathlib import Path

from dbjavagenix_tui.changes.model import Output, TableRecord
from dbjavagenix_tui.changes.plan import make_plan
from dbjavagenix_tui.changes.write import write
from tests.changes.samples import BOOK, edited, entity

PAGES = BOOK | {"pages": "Integer"}
ENTITY = "src/Book.java"
DAO = "src/dao/BookDao.java"
PAGE = "src/Page.java"
METHOD = ("    @Override", "    void mine() {}\n\n    @Override")


def outputs(tables, names=None, only=None):
    files = [Output(PAGE, "", "support", "page", "class Page {}\n")] if tables else []
    for table, columns in tables.items():
        name = (names or {}).get(table, table.title())
        dao = f"interface {name}Dao {{\n    Page by{len(columns)}({name} row);\n}}\n"
        for path, layer, text in (
            (f"src/{name}.java", "entity", entity(columns, name)),
            (f"src/dao/{name}Dao.java", "dao", dao),
        ):
            files.append(
                Output(path, table, layer, layer, None if only not in (None, table) else text)
            )
    return files


class Project:
    def __init__(self, root):
        self.root = Path(root)

    def plan(self, names=None, only=None, edits=(), generator="1", **tables):
        records = {table: TableRecord(columns) for table, columns in tables.items()}
        return make_plan(self.root, outputs(tables, names, only), edits, records, generator)

    def generate(self, **arguments):
        return write(self.plan(**arguments))

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def put(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(text.encode())

    def edit(self, path, *replacements):
        self.put(path, edited(self.read(path), *replacements))

    def state(self, local=False):
        """Every file's bytes and permissions, and every folder."""
        paths = {path.relative_to(self.root).as_posix(): path for path in self.root.rglob("*")}
        return {
            name: (path.read_bytes(), path.stat().st_mode) if path.is_file() else None
            for name, path in paths.items()
            if local or not name.startswith(".dbjavagenix/local")
        }


def statuses(plan):
    return {change.path: change.status for change in plan.changes}


def change(plan, path):
    [found] = [change for change in plan.changes if change.path == path]
    return found
