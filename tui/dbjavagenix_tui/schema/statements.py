"""SQL that contains table and column names, which SQLAlchemy quotes for each engine."""

from sqlalchemy import column, make_url, quoted_name, select
from sqlalchemy import table as table_named
from sqlalchemy.exc import CompileError
from sqlalchemy.types import NullType

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Table


def first_rows_sql(dialect: str, table: Table, limit: int) -> str:
    """A SELECT of the table's first rows, ordered by its primary key if it has one."""
    columns = [column(quoted_name(each.name, quote=True), NullType) for each in table.columns]
    name, schema = (quoted_name(each, quote=True) for each in (table.name, table.schema))
    source = table_named(name, *columns, schema=schema)
    statement = select(source).order_by(*(source.c[key] for key in table.primary_key)).limit(limit)
    # In the other styles of parameter, a % in a name would be doubled.
    writer = make_url(f"{dialect}://").get_dialect()(paramstyle="named")  # type: ignore[call-arg]
    try:
        return str(statement.compile(dialect=writer, compile_kwargs={"literal_binds": True}))
    except CompileError as error:
        raise UserError(f"Cannot read the rows of {table.id}", f"{error}.") from error
