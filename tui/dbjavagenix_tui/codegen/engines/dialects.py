"""Each engine's dialect."""

from dbjavagenix_tui.codegen.engines import h2, mysql, postgresql, sqlite
from dbjavagenix_tui.schema.model import Engine

DIALECTS = {
    Engine.MYSQL: mysql.DIALECT,
    Engine.POSTGRESQL: postgresql.DIALECT,
    Engine.SQLITE: sqlite.DIALECT,
    Engine.H2: h2.DIALECT,
}
