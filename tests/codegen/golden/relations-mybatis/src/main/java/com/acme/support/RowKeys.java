package com.acme.support;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.springframework.util.NumberUtils;
import org.springframework.util.StringUtils;

/**
 * Matches rows by their keys, as the database does. A key of several columns is a list of their values.
 */
public final class RowKeys {

    private RowKeys() {
    }

    /** The values that the rows have in a column, without null. */
    public static <E, K> Set<K> of(List<E> rows, Function<E, K> column) {
        Set<K> values = new LinkedHashSet<>();
        rows.forEach(row -> values.add(column.apply(row)));
        values.remove(null);
        return values;
    }

    /** Gives for a row the value of the first target that has its key, or else null. */
    public static <E, T, V> Function<E, V> join(
            Function<E, ?> key, List<T> targets, Function<T, ?> targetKey, Function<T, V> value) {
        Map<Object, V> exact = new HashMap<>();
        Map<Object, V> alike = new HashMap<>();
        for (T target : targets) {
            List<Object> parts = comparable(targetKey.apply(target));
            if (parts != null) {
                alike.putIfAbsent(folded(parts), exact.computeIfAbsent(parts, first -> value.apply(target)));
            }
        }
        return row -> {
            List<Object> parts = comparable(key.apply(row));
            if (parts == null) {
                return null;
            }
            return exact.containsKey(parts) ? exact.get(parts) : alike.get(folded(parts));
        };
    }

    /** Whether the key names a row, and another than before. */
    public static boolean isNew(Object key, Object before) {
        List<Object> parts = comparable(key);
        return parts != null && (comparable(before) == null || !folded(parts).equals(folded(comparable(before))));
    }

    /** The number in the type of another column, or null if that cannot hold it. */
    public static <N extends Number> N as(Class<N> type, Number value) {
        try {
            return value == null ? null : NumberUtils.convertNumberToTargetClass(value, type);
        } catch (IllegalArgumentException overflow) {
            return null;
        }
    }

    /** Values whose {@code equals} is the database's, or null if a part of the key is. */
    public static List<Object> comparable(Object key) {
        List<Object> parts = new ArrayList<>();
        for (Object part : key instanceof List ? (List<?>) key : Collections.singletonList(key)) {
            if (part == null) {
                return null;
            } else if (part instanceof Number) {
                parts.add(new BigDecimal(part.toString()).stripTrailingZeros());
            } else if (part instanceof OffsetDateTime) {
                parts.add(((OffsetDateTime) part).toInstant());
            } else {
                parts.add(part instanceof byte[] ? ByteBuffer.wrap((byte[]) part) : part);
            }
        }
        return parts;
    }

    /** Without the padding of a char column. */
    private static List<Object> folded(List<Object> key) {
        List<Object> parts = new ArrayList<>(key);
        parts.replaceAll(part -> part instanceof String
                ? StringUtils.trimTrailingCharacter((String) part, ' ')
                : part);
        return parts;
    }
}
