"""Projects that the first release wrote and someone edited, generated again.

released/ holds what that release stored for one table. It is never edited.
"""

import re
import shutil
from pathlib import Path

from tests.databases import TestDatabase
from tests.java.cells import JPA
from tests.shop import run
from tests.stored.projects import with_sources

_RELEASED = Path(__file__).with_name("released")
_FORMAT_1 = Path(__file__).parents[2] / "stored/format-1"

_LAST_BRACE = r"\}\s*\Z"
_OWN_ROUTE = """
    @GetMapping("/own/total")
    public long total() {
        return service.total();
    }
}
"""
_OWN_TOTAL = """
    @Override
    public long total() {
        return %s.total();
    }
}
"""
_OWN_QUERY = '\n    <select id="total" resultType="long">SELECT COUNT(*) FROM lib_book</select>\n'
_JPA_QUERY = '    @org.springframework.data.jpa.repository.Query("select count(b) from Volume b")\n'


def stored(app):
    """tests/stored/format-1, whose entity is edited already."""
    shutil.copytree(_FORMAT_1 / "project", app.root)
    _edit_and_generate(app, "VolumeMapper")


def released(app):
    """Another flavor. The sources are made from the copies that the release kept of them."""
    with_sources(_RELEASED / app.host.flavor, app.root)
    untitled = "\n    public boolean isUntitled() {\n        return heading.isEmpty();\n    }\n}\n"
    app.edit(app.file("Volume.java"), _LAST_BRACE, untitled)
    _edit_and_generate(app, "VolumeRepository" if app.host.flavor == JPA else "VolumeDao")


def _edit_and_generate(app, dao):
    app.database = TestDatabase("sqlite", str(app.root / "demo.db"))
    app.database.execute((_FORMAT_1 / "schema.sql").read_text("utf-8"))
    jpa = app.host.flavor == JPA
    query = _JPA_QUERY if jpa else ""
    app.edit(app.file(f"{dao}.java"), _LAST_BRACE, f"\n{query}    long total();\n}}\n")
    if not jpa:
        app.edit(app.file(f"{dao}.xml"), "(?=</mapper>)", _OWN_QUERY)
    app.edit(app.file("VolumeService.java"), _LAST_BRACE, "\n    long total();\n}\n")
    service = app.file("VolumeServiceImpl.java")
    app.edit(service, _LAST_BRACE, _OWN_TOTAL % ("repository" if jpa else "dao"))
    strip = r"\g<0>        entity.setHeading(entity.getHeading().strip());\n"
    app.edit(service, r"converter\.toEntity\(request\);\n", strip)
    app.edit(app.file("VolumeController.java"), _LAST_BRACE, _OWN_ROUTE)
    _move_the_edit_of_create(app, service)


def _move_the_edit_of_create(app, service):
    """That body is rewritten, so the edit is a conflict. The changelog says where it goes."""
    edited, strip = service.read_text("utf-8"), r"        entity\.setHeading\(.*strip.*\n"
    assert "conflict" in run("generate", "--project", app.root, "--fix-build", expect=1).stdout
    assert service.read_text("utf-8") == edited
    [rule] = re.findall(strip, edited)
    app.edit(service, strip, "")
    app.generate("--fix-build", "--prune")
    app.edit(service, r" *// A business rule goes here.*\n", rule)
