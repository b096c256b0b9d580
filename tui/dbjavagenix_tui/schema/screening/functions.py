"""The functions that only compute a value. None reads a file or a row, waits, or changes state."""

# PostgreSQL's immutable functions are harmless too, and are not listed.
_POSTGRESQL_NAMES = """
    age array_to_json array_to_string bernoulli clock_timestamp col_description concat concat_ws
    convert_from convert_to current_database current_schema current_schemas date date_add
    date_part date_subtract date_trunc enum_first enum_last enum_range extract format format_type
    gen_random_uuid generate_series json_agg json_build_array json_build_object json_object_agg
    json_populate_record json_populate_recordset json_to_record json_to_recordset jsonb_agg
    jsonb_build_array jsonb_build_object jsonb_object_agg jsonb_populate_record
    jsonb_populate_recordset jsonb_to_record jsonb_to_recordset length make_timestamptz money now
    numeric obj_description overlaps pg_column_size pg_get_constraintdef pg_get_indexdef
    pg_indexes_size pg_relation_size pg_size_pretty pg_table_size pg_total_relation_size pg_typeof
    phraseto_tsquery plainto_tsquery quote_literal quote_nullable random row_to_json
    statement_timestamp system text time timestamp timestamptz timetz timezone to_char to_date
    to_json to_jsonb to_number to_timestamp to_tsquery to_tsvector transaction_timestamp
    ts_headline unaccent version websearch_to_tsquery
"""
POSTGRESQL = frozenset(_POSTGRESQL_NAMES.split())

# With the keywords and types that a bracket can follow.
_COMMON = """
    all and as between by case distinct else except exists filter from having in intersect is join
    like limit match materialized not offset on or over regexp select then union using values when
    where char decimal numeric varchar

    abs acos asin atan atan2 avg cast ceil ceiling coalesce concat concat_ws cos count cume_dist
    date degrees dense_rank exp first_value floor format group_concat hex if ifnull instr json_array
    json_extract json_insert json_object json_quote json_remove json_replace json_set json_type
    json_valid lag last_value lead length ln log log10 log2 lower ltrim max min mod nth_value ntile
    nullif octet_length percent_rank pi pow power quote radians rank replace round row_number rtrim
    sign sin soundex sqrt substr substring sum tan time timediff trim unhex upper
"""
MYSQL = frozenset(
    f"""{_COMMON}
    against any binary columns div index interval key lateral partition rlike rollup row some xor

    adddate addtime any_value ascii bin bin_to_uuid bit_and bit_count bit_length bit_or bit_xor
    char_length character_length conv convert convert_tz cot crc32 curdate current_date
    current_time current_timestamp current_user curtime database date_add date_format date_sub
    datediff datetime day dayname dayofmonth dayofweek dayofyear elt extract field find_in_set
    from_base64 from_days from_unixtime greatest grouping hour inet6_aton inet6_ntoa inet_aton
    inet_ntoa insert isnull json_arrayagg json_contains json_contains_path json_depth json_keys
    json_length json_objectagg json_overlaps json_query json_search json_table json_unquote
    json_value last_day lcase least left locate lpad makedate maketime md5 median microsecond mid
    minute month monthname now oct ord percentile_cont percentile_disc period_add period_diff
    position quarter rand regexp_instr regexp_like regexp_replace regexp_substr repeat reverse right
    rpad schema sec_to_time second sha1 sha2 space st_astext st_distance st_distance_sphere st_x
    st_y std stddev stddev_pop stddev_samp str_to_date strcmp subdate substring_index subtime
    sysdate time_format time_to_sec timestamp timestampadd timestampdiff to_base64 to_days
    to_seconds truncate ucase unix_timestamp user utc_date utc_time utc_timestamp uuid uuid_to_bin
    var_pop var_samp variance version week weekday weekofyear year yearweek
    """.split()
)
SQLITE = frozenset(
    f"""{_COMMON}
    datetime glob iif json json_array_length json_each json_group_array json_group_object json_patch
    json_tree julianday printf random sqlite_version strftime string_agg total trunc typeof unicode
    unixepoch
    """.split()
)
