"""Small generated files to merge, as functions of a table's columns."""

BOOK = {"id": "Long", "title": "String"}
_IMPORTS = {"BigDecimal": "java.math.BigDecimal", "LocalDate": "java.time.LocalDate"}


def _imports(columns):
    names = sorted(_IMPORTS[kind] for kind in set(columns.values()) & _IMPORTS.keys())
    return "".join(f"import {name};\n" for name in ("java.io.Serializable", *names))


def entity(columns=BOOK, name="Book", package="shop.entity"):
    fields = "".join(
        f"\n    /** The {column} column. */\n    private {kind} {column};\n"
        for column, kind in columns.items()
    )
    accessors = "".join(
        f"\n    public {kind} get{column.title()}() {{\n        return {column};\n    }}\n"
        f"\n    public void set{column.title()}({kind} {column}) {{\n"
        f"        this.{column} = {column};\n    }}\n"
        for column, kind in columns.items()
    )
    copies = "".join(f"        copy.set{column.title()}({column});\n" for column in columns)
    shown = "".join(f'\n                + " {column}=" + {column}' for column in columns)
    return f"""\
package {package};

{_imports(columns)}
/** A row of the table. */
public class {name} implements Serializable {{
{fields}{accessors}
    public {name} copy() {{
        {name} copy = new {name}();
{copies}        return copy;
    }}

    @Override
    public String toString() {{
        return "row"{shown};
    }}
}}
"""


def record(columns=BOOK):
    components = ",".join(f"\n        @NotNull {kind} {name}" for name, kind in columns.items())
    return f"package shop.dto;\n\npublic record BookRequest({components}) {{\n}}\n"


def mapper(columns=BOOK):
    results = "".join(f'        <result property="{name}" column="{name}"/>\n' for name in columns)
    filters = "".join(
        f'            <if test="{name} != null">AND "{name}" = #{{{name}}}</if>\n'
        for name in columns
    )
    return f"""\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "mybatis-3-mapper.dtd">
<mapper namespace="shop.dao.BookDao">

    <resultMap id="row" type="Book">
{results}    </resultMap>

    <select id="list" resultMap="row">
        SELECT {", ".join(columns)}
        FROM book
        <where>
{filters}        </where>
        ORDER BY id
    </select>

    <delete id="delete">
        DELETE FROM book WHERE id = #{{id}}
    </delete>
</mapper>
"""


def edited(text, *replacements):
    """The text with the first of each `old` replaced, given as old, new, old, new."""
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text, f"{old!r} is not in:\n{text}"
        text = text.replace(old, new, 1)
    return text
