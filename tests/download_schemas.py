"""Downloads the public schemas that tests load: `python -m tests.download_schemas FOLDER`.

Each stays under the licence of its repository, which is why none is kept in this one.
"""

import re
import sys
import urllib.request
from pathlib import Path

_SAKILA = "jOOQ/sakila/e089a5b1ec9af0df7a9c6a5d47d49fa1736a4e84"
_CHINOOK = "lerocha/chinook-database/7f67772503d71ba90f19283c38e93923addb43fa"
_PAGILA = "devrimgunduz/pagila/e0e35a666f31a786b9d3c06cb83799fc46db25d4"
_RUOYI = "yangzongzhuan/RuoYi-Vue/a6ea55ecf74ae6cdb063f2b413d66a33f29bf828"
_PETCLINIC = "spring-projects/spring-petclinic/edf4db28affcc4741c79850a3d95bc3f177b5ff9"

SOURCES = {
    "sakila.mysql.sql": f"{_SAKILA}/mysql-sakila-db/mysql-sakila-schema.sql",
    "sakila.sqlite.sql": f"{_SAKILA}/sqlite-sakila-db/sqlite-sakila-schema.sql",
    "pagila.postgresql.sql": f"{_PAGILA}/pagila-schema.sql",
    "chinook.mysql.sql": f"{_CHINOOK}/ChinookDatabase/DataSources/Chinook_MySql.sql",
    "chinook.postgresql.sql": f"{_CHINOOK}/ChinookDatabase/DataSources/Chinook_PostgreSql.sql",
    "chinook.sqlite.sql": f"{_CHINOOK}/ChinookDatabase/DataSources/Chinook_Sqlite.sql",
    "ruoyi.mysql.sql": f"{_RUOYI}/sql/ry_20260417.sql",
    "petclinic.postgresql.sql": f"{_PETCLINIC}/src/main/resources/db/postgres/schema.sql",
}

# Rows, owners, and whatever would leave the database that a test made for the schema.
_UNWANTED = re.compile(
    r"^(INSERT INTO (?s:.*?)\);"
    r"|(CREATE|DROP) (SCHEMA|DATABASE) .*|USE .*|\\c .*"
    r"|ALTER .* OWNER TO .*|(GRANT|REVOKE) .*)[ \t]*$"
    r"|\bsakila\.(?=\w)",
    re.IGNORECASE | re.MULTILINE,
)


def tables_only(script):
    return _UNWANTED.sub("", script.replace("\r\n", "\n"))


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in SOURCES.items():
        with urllib.request.urlopen(f"https://raw.githubusercontent.com/{source}") as reply:
            (folder / name).write_text(tables_only(reply.read().decode("utf-8-sig")), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
