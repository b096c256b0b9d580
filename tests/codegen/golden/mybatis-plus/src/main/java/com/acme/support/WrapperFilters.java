package com.acme.support;

import com.baomidou.mybatisplus.core.conditions.AbstractWrapper;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.toolkit.support.SFunction;
import java.util.Collection;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;

/**
 * Conditions that hold for any of several values. Without values they are left out.
 */
public final class WrapperFilters {

    private WrapperFilters() {
    }

    public static <T> void anyOf(LambdaQueryWrapper<T> query, SFunction<T, ?> column, Collection<?> values) {
        query.in(values != null && !values.isEmpty(), column, values);
    }

    /** In the SQL, {0} stands for a value. The type handler may be null. */
    public static <T> void anyOf(LambdaQueryWrapper<T> query, String sql, Class<?> handler, Collection<?> values) {
        query.and(
                values != null && !values.isEmpty(), any -> values.forEach(value -> any.or(sql(sql, handler, value))));
    }

    /** The same for one value, to be passed to {@code and}. */
    public static <W extends AbstractWrapper<?, ?, W>> Consumer<W> sql(String sql, Class<?> handler, Object value) {
        return query -> query.apply(sql.replace("{0}", parameter(query, handler, value)));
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
        values.forEach(value -> sql.add(parameter(query, handler, value)));
        query.apply(sql.toString());
    }

    /** A wrapper's own placeholders cannot name a handler whose package has an underscore. */
    private static String parameter(AbstractWrapper<?, ?, ?> query, Class<?> handler, Object value) {
        Map<String, Object> values = query.getParamNameValuePairs();
        String name = "value" + values.size();
        values.put(name, value);
        return "#{ew.paramNameValuePairs." + name + (handler == null ? "" : ",typeHandler=" + handler.getName()) + "}";
    }
}
