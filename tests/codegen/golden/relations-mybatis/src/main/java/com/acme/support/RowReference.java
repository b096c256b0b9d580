package com.acme.support;

import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A row of another table: its key, and a text by which people know it.
 */
public record RowReference<K>(K id, String label) {

    /** The label is those of its parts that are not null, or else the key. */
    public static <K> RowReference<K> of(K id, Object... label) {
        String text = Arrays.stream(label).filter(Objects::nonNull).map(RowReference::text).collect(
                Collectors.joining(" "));
        return new RowReference<>(id, text.isEmpty() ? text(id) : text);
    }

    private static String text(Object value) {
        return value instanceof byte[] ? Base64.getEncoder().encodeToString((byte[]) value) : value.toString();
    }
}
