package com.acme.support;

import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.toolkit.support.SFunction;
import java.util.Collection;
import java.util.StringJoiner;

/**
 * Conditions that hold for any of several values. Without values they are left out.
 */
public final class WrapperFilters {

    private WrapperFilters() {
    }

    public static <T> void anyOf(LambdaQueryWrapper<T> query, SFunction<T, ?> column, Collection<?> values) {
        query.in(values != null && !values.isEmpty(), column, values);
    }

    /** In the SQL, {0} stands for a value. */
    public static <T> void anyOf(LambdaQueryWrapper<T> query, String sql, Collection<?> values) {
        query.and(values != null && !values.isEmpty(), any -> values.forEach(value -> any.or().apply(sql, value)));
    }

    public static <T> void isNull(LambdaQueryWrapper<T> query, String column, Boolean isNull) {
        query.apply(isNull != null, column + (Boolean.TRUE.equals(isNull) ? " IS NULL" : " IS NOT NULL"));
    }

    /** Looks for the text in any of the columns, whatever its letter case. */
    public static <T> void search(LambdaQueryWrapper<T> query, String text, String... columns) {
        query.and(text != null, any -> {
            for (String column : columns) {
                any.or().apply("INSTR(LOWER(" + column + "), LOWER({0})) > 0", text);
            }
        });
    }

    /** For a column with a type handler, which the wrapper's own method passes over. There must be a value. */
    public static <T> void in(LambdaQueryWrapper<T> query, String column, Class<?> handler, Collection<?> values) {
        StringJoiner sql = new StringJoiner(", ", column + " IN (", ")");
        for (int i = 0; i < values.size(); i++) {
            sql.add("{" + i + ",typeHandler=" + handler.getName() + "}");
        }
        query.apply(sql.toString(), values.toArray());
    }
}
