"""Projects that the two releases of format 1 wrote. What they stored is never edited.

| Here | Written by | Holds |
|---|---|---|
| format-1/ | be321ea | Overrides, own templates, a hand edit and saved connections |
| format-1-styled/ | 5eaec64 | Suggestions, a learned style, a group, an edited template |
| format-1-flavors.tar.xz | Both | `schema.sql` on each flavor; all templates, ejected |

In the archive, `first` is be321ea, `second` is 5eaec64, and `suggested` is 5eaec64 with
`--suggested`. Its JPA projects have `relations = true`.
"""

import re
import shutil
import tarfile
from functools import cache
from itertools import product
from pathlib import Path

from dbjavagenix_tui.codegen.recipe.model import Flavor
from tests.shop import JAVA, Shop

HERE = Path(__file__).parent
WRITTEN = [f"{run}-{flavor}" for run, flavor in product(("first", "second", "suggested"), Flavor)]
ENTITY = f"{JAVA}/entity/Order.java"
SERVICE = f"{JAVA}/service/impl/CustomerServiceImpl.java"
IN_OLD_BODY = "converter.toEntity(request);\n"
"""A statement of `create` that today's code lacks."""
EDITS = (
    (
        ENTITY,
        "\n}\n",
        "\n\n    public boolean isNoted() {\n        return note != null;\n    }\n}\n",
    ),
    (
        SERVICE,
        "create(CustomerRequest request) {\n",
        "create(CustomerRequest request) {\n"
        '        org.springframework.util.Assert.isTrue(!"Eve".equals(request.name()), "no");\n',
    ),
    (
        f"{JAVA}/controller/CustomerController.java",
        "\n}\n",
        '\n\n    @GetMapping("/own")\n    public int own() {\n        return 7;\n    }\n}\n',
    ),
)


@cache
def _archive():
    with tarfile.open(HERE / "format-1-flavors.tar.xz") as archive:
        return {each.name: archive.extractfile(each).read() for each in archive if each.isfile()}


def archived(folder):
    """The texts in one of the archive's folders, by their paths in it."""
    inside = (name for name in _archive() if name.startswith(f"{folder}/"))
    return {name.partition("/")[2]: _archive()[name].decode() for name in inside}


def unpacked(name, root):
    """One of WRITTEN, with its database."""
    shop = Shop(root)
    for path, text in archived(name).items():
        shop.write(path, text)
    shop.sql(_archive()["schema.sql"].decode())
    return shop


def edited(name, root):
    shop = unpacked(name, root)
    for edit in EDITS:
        shop.replace(*edit)
    return shop


def with_sources(folder, root):
    """A copy of a project that is kept without its generated files, which equal their bases."""
    shutil.copytree(folder, root)
    bases = root / ".dbjavagenix/base"
    for base in bases.rglob("*.base"):
        source = root / base.relative_to(bases).with_suffix("")
        source.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(base, source)
    return Shop(root)


def routes(shop):
    """The mappings of each controller."""
    return {
        path.name: re.findall(r'(\w+)Mapping(?:\((".*")\))?$', path.read_text("utf-8"), re.M)
        for path in (shop.root / "src").rglob("*Controller.java")
    }
