"""Which names of tables and columns need quotes in the generated SQL.

Needless quotes do harm: MyBatis-Plus's tenant handler compares bare names, and on H2 a quoted
lower-case name misses a table that was made with a bare one. So a word is listed only if, without
quotes, it fails or means something else in a statement of ours. That is not the same as being
reserved. The two `test_sql_words.py` try every keyword on the real programs.
"""

from typing import NamedTuple

from dbjavagenix_tui.schema.model import Engine


class _Words(NamedTuple):
    anywhere: str
    as_column: str = ""
    as_table: str = ""


# H2 2.1 to 2.5, in its default, MySQL and PostgreSQL modes. The other lists leave these words out.
_H2 = _Words(
    anywhere="""
        _rowid_ all and any array as asymmetric authorization between case cast check constraint
        cross current_catalog current_date current_path current_role current_schema current_time
        current_timestamp current_user day default distinct else end except exists false fetch for
        foreign from full group having hour if in inner intersect interval is join key left like
        limit localtime localtimestamp minus minute month natural not null offset on or order
        primary qualify right row rownum second select session_user set some symmetric system_user
        table to true uescape union unique unknown user using value values when where window with
        year
    """,
    as_column="top",
)

# JSqlParser 4.6 to 5.2, through which MyBatis-Plus's plugins pass each statement.
_JSQLPARSER = _Words(
    anywhere="""
        absent base64 both connect_by_root current dba_recyclebin excludes extend final force
        group_concat high high_priority ilike include_null_values includes into inverse json_array
        json_arrayagg json_object json_objectagg lateral low low_priority nocycle only outer output
        pivot plus preferring prior recursive regexp returning safe_cast sample sel semi sql_cache
        sql_calc_found_rows sql_no_cache straight_join tablesample trailing trim try_cast unbounded
        unpivot use varying without_array_wrapper xmlserialize xor
    """,
    as_column="nextval",
    as_table="ignore",
)

# MySQL 5.7 to 9 and MariaDB 10 and 11. A word such as `_utf8` gives a literal its character set.
# With IGNORE_SPACE, which a driver may set, `INSERT INTO count (` starts a function call.
_MYSQL = _Words(
    anywhere="""
        _armscii8 _ascii _big5 _binary _cp1250 _cp1251 _cp1256 _cp1257 _cp850 _cp852 _cp866 _cp932
        _dec8 _eucjpms _euckr _filename _gb18030 _gb2312 _gbk _geostd8 _greek _hebrew _hp8 _keybcs2
        _koi8r _koi8u _latin1 _latin2 _latin5 _latin7 _macce _macroman _sjis _swe7 _tis620 _ucs2
        _ujis _utf16 _utf16le _utf32 _utf8 _utf8mb3 _utf8mb4 accessible add alter analyze asc
        asensitive before bigint binary blob both by call cascade change char character collate
        column condition continue convert create cube cume_dist cursor database databases day_hour
        day_microsecond day_minute day_second dec decimal declare delayed delete delete_domain_id
        dense_rank desc describe deterministic distinctrow div do_domain_ids double drop dual each
        elseif empty enclosed escaped exit explain external first_value float float4 float8 force
        fulltext function generated get grant grouping groups high_priority hour_microsecond
        hour_minute hour_second ignore ignore_domain_ids index infile inout insensitive insert int
        int1 int2 int3 int4 int8 integer into io_after_gtids io_before_gtids iterate json_table keys
        kill lag last_value lateral lead leading leave library linear lines load lock long longblob
        longtext loop low_priority manual master_bind master_demote_to_replica
        master_demote_to_slave master_ssl_verify_server_cert match maxvalue mediumblob mediumint
        mediumtext middleint minute_microsecond minute_second mod modifies no_write_to_binlog
        nth_value ntile numeric of optimize optimizer_costs option optionally out outer outfile over
        page_checksum parallel parse_vcol_expr partition percent_rank portion precision procedure
        purge range rank read read_write reads real recursive ref_system_id references regexp
        release rename repeat replace require resignal restrict return returning revoke rlike
        row_number rows schema schemas second_microsecond sensitive separator sets show signal
        smallint spatial specific sql sql_after_gtids sql_before_gtids sql_big_result
        sql_calc_found_rows sql_small_result sqlexception sqlstate sqlwarning ssl starting
        stats_auto_recalc stats_persistent stats_sample_pages stored straight_join system
        tablesample terminated then tinyblob tinyint tinytext trailing trigger undo unlock unsigned
        update usage use utc_date utc_time utc_timestamp varbinary varchar varcharacter varying
        vector virtual while write xor year_month zerofill
    """,
    as_column="sql_buffer_result sql_cache sql_no_cache",
    as_table="""
        bit_and bit_or bit_xor count curdate curtime date_add date_sub extract group_concat
        json_arrayagg json_objectagg max median mid min now percentile_cont percentile_disc position
        st_collect std stddev stddev_pop stddev_samp substr substring sum sysdate trim var_pop
        var_samp variance
    """,
)

# PostgreSQL 12 to 18.
_POSTGRESQL = _Words(
    anywhere="""
        analyse analyze asc binary both collate collation column concurrently create deferrable desc
        do freeze grant ilike initially into isnull lateral leading notnull only outer overlaps
        placing references returning similar tablesample then trailing variadic verbose
    """,
)

_SQLITE = _Words(
    anywhere="""
        add alter autoincrement collate commit create deferrable delete drop escape index insert
        into isnull nothing notnull raise references returning then transaction update
    """,
)

_ENGINES = {
    Engine.MYSQL: _MYSQL,
    Engine.POSTGRESQL: _POSTGRESQL,
    Engine.SQLITE: _SQLITE,
    Engine.H2: _H2,
}

_QUOTED = {
    (engine, table): frozenset(
        word
        for words in (own, _H2, _JSQLPARSER)
        for text in (words.anywhere, words.as_table if table else words.as_column)
        for word in text.split()
    )
    for engine, own in _ENGINES.items()
    for table in (False, True)
}


def needs_quotes(engine: Engine, name: str, table: bool = False) -> bool:
    """Whether a column's name needs quotes or, with `table`, a table's or a schema's."""
    if not (name.isascii() and name.isidentifier()):
        return True
    folded = name.lower()
    bare = {Engine.POSTGRESQL: folded, Engine.H2: name.upper()}.get(engine, name)
    return folded in _QUOTED[engine, table] or bare != name
