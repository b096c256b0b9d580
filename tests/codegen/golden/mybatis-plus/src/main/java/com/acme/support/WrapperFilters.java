package com.acme.support;

import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.toolkit.support.SFunction;
import java.util.Collection;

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
}
