"""A house style as `style.toml` stores it, and the code that it gives a table."""

from msgspec import Struct

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.recipe.section import Section
from dbjavagenix_tui.codegen.recipe.style import Operation


class StyleFile(Section, frozen=True):
    template: str
    path: str
    layer: Layer
    source: str = ""
    """The file that the template was made from."""
    bean: bool = False


class StyleEndpoint(Section, frozen=True):
    operation: Operation
    verb: str
    path: str
    source: str = ""
    """The path of the handler that it was made from."""
    guards: tuple[str, ...] = ()


class StyleConstant(Section, frozen=True):
    """One that each table gets in a shared class."""

    path: str
    after: str
    """The constant that it was made from."""
    name: str
    text: str


class Style(Section, frozen=True):
    files: tuple[StyleFile, ...]
    entity: str
    """The template of the class that maps the table."""
    key_type: str
    key_column: str = ""
    """The name that a table's key must have, if any."""
    numbered_key: bool = False
    """Its code leaves the key to the database."""
    one_word_names: bool = False
    """MyBatis would leave a field null whose column has an underscore in its name."""
    needs: tuple[str, ...] = ()
    """The columns that its code cannot do without."""
    shared: tuple[str, ...] = ()
    """The columns that have code of their own, and so stand in no loop."""
    without: tuple[str, ...] = ()
    """The feature's columns whose code was taken out, for tables that lack them."""
    scopes: tuple[str, ...] = ()
    """Those of `needs` that say whose a row is, and that its code tests."""
    filtered: tuple[str, ...] = ()
    area: str = ""
    prefixes: tuple[str, ...] = ()
    """What a table's name may start with, and `name` does not."""
    route: str = ""
    date_type: str = ""
    taken: tuple[str, ...] = ()
    """The names that its code gives to other things."""
    doubts: tuple[str, ...] = ()
    """What may keep out a caller or hide a row there, and is not in the templates."""
    left_out: tuple[str, ...] = ()
    endpoints: tuple[StyleEndpoint, ...] = ()
    constants: tuple[StyleConstant, ...] = ()


class HouseCode(Struct, frozen=True):
    """What a style gives one table. Its paths and constants have the table's names."""

    folder: str
    files: tuple[StyleFile, ...]
    constants: tuple[StyleConstant, ...]
    variables: dict[str, object]
    imports: tuple[str, ...]
    """The types of its columns."""
