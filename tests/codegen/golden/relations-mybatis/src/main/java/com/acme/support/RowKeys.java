package com.acme.support;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.springframework.util.NumberUtils;

/**
 * Matches rows by their keys.
 */
public final class RowKeys {

    private RowKeys() {
    }

    /**
     * Gives for each of these rows the value of the target that it refers to, or null. One query finds them all,
     * but for a text that no target has in the same spelling: the database is asked about that one.
     */
    public static <E, T, V> Function<E, V> join(
            List<E> rows,
            Function<E, ?> key,
            Function<T, ?> targetKey,
            Function<List<E>, List<T>> query,
            Function<T, V> value) {
        Map<Object, E> referring = new LinkedHashMap<>();
        rows.forEach(row -> referring.put(key.apply(row), row));
        referring.remove(null);
        List<T> targets = referring.isEmpty() ? Collections.emptyList() : query.apply(
                new ArrayList<>(referring.values()));
        Map<Object, V> found = new HashMap<>();
        targets.forEach(target -> found.putIfAbsent(targetKey.apply(target), value.apply(target)));
        referring.forEach((each, row) -> {
            if (!targets.isEmpty() && !found.containsKey(each) && hasText(each)) {
                query.apply(Collections.singletonList(row))
                        .forEach(target -> found.putIfAbsent(each, value.apply(target)));
            }
        });
        return row -> found.get(key.apply(row));
    }

    public static <E, K> Set<K> values(List<E> rows, Function<E, K> column) {
        Set<K> values = new LinkedHashSet<>();
        rows.forEach(row -> values.add(column.apply(row)));
        return values;
    }

    /** A key that {@code equals} compares by value, or null if one of its parts is. */
    public static List<Object> of(Object... parts) {
        List<Object> key = new ArrayList<>();
        for (Object part : parts) {
            if (part == null) {
                return null;
            } else if (part instanceof Number) {
                key.add(new BigDecimal(part.toString()).stripTrailingZeros());
            } else if (part instanceof OffsetDateTime) {
                key.add(((OffsetDateTime) part).toInstant());
            } else {
                key.add(part instanceof byte[] ? ByteBuffer.wrap((byte[]) part) : part);
            }
        }
        return key;
    }

    /** The number in the type of another column, or null if that cannot hold it. */
    public static <N extends Number> N as(Class<N> type, Number value) {
        try {
            return value == null ? null : NumberUtils.convertNumberToTargetClass(value, type);
        } catch (IllegalArgumentException overflow) {
            return null;
        }
    }

    private static boolean hasText(Object key) {
        return key instanceof List ? ((List<?>) key)
                .stream()
                .anyMatch(String.class::isInstance) : key instanceof String;
    }
}
