package com.acme.support;

import jakarta.persistence.EntityNotFoundException;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.hibernate.Hibernate;
import org.hibernate.LazyInitializationException;

/**
 * A row of another table: its key, and a text by which people know it.
 */
public record RowReference<K>(@Lossless K id, String label) {

    /** Returns null for no row. The label is those of its parts that are not null, or else the key. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T, K> RowReference<K> to(T row, Function<T, K> id, Function<T, ?>... label) {
        return toLive(row, any -> true, id, label);
    }

    /** The same, with null for a row that is marked as deleted, or that a foreign key names in vain. */
    @SafeVarargs
    public static <T, K> RowReference<K> toLive(
            T row, Predicate<T> isLive, Function<T, K> id, Function<T, ?>... label) {
        if (row == null || !exists(row) || !isLive.test(row)) {
            return null;
        }
        StringJoiner text = new StringJoiner(" ");
        for (Function<T, ?> part : label) {
            if (part.apply(row) != null) {
                text.add(text(part.apply(row)));
            }
        }
        return new RowReference<>(id.apply(row), text.length() == 0 ? text(id.apply(row)) : text.toString());
    }

    public static <K> K idOf(RowReference<K> reference) {
        return reference == null ? null : reference.id;
    }

    /** Whether both lists name the same rows, in any order. */
    public static <K> boolean areSame(List<RowReference<K>> some, List<RowReference<K>> others) {
        return ids(some).equals(ids(others));
    }

    private static <K> Set<String> ids(List<RowReference<K>> references) {
        return references.stream().map(each -> text(idOf(each))).collect(Collectors.toSet());
    }

    private static boolean exists(Object row) {
        try {
            Hibernate.initialize(row);
            return true;
        } catch (EntityNotFoundException | LazyInitializationException dangling) {
            return false;
        }
    }

    private static String text(Object value) {
        return value instanceof byte[] ? Base64.getEncoder().encodeToString((byte[]) value) : String.valueOf(value);
    }
}
