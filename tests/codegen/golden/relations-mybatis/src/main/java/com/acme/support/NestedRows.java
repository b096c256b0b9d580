package com.acme.support;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Compares a list in a request with the rows that are stored for it. A step that fails names its entry: lines[2].
 *
 * @param <N> an entry of the request
 * @param <E> a stored row
 */
public final class NestedRows<N, E> {

    private static final int MAX_SIZE = 1000;

    private final String name;
    private final List<N> entries;
    private final List<E> rows;
    private final Function<N, E> rowOf;
    private final Function<E, N> entryOf;
    private final Set<Integer> repeated = new HashSet<>();

    private NestedRows(String name, List<N> entries, Function<N, ?> entryKey, List<E> rows, Function<E, ?> rowKey) {
        this.name = name;
        this.entries = entries;
        this.rows = rows;
        this.rowOf = RowKeys.join(entryKey, rows, rowKey, row -> row);
        this.entryOf = RowKeys.join(rowKey, entries, entryKey, entry -> entry);
        Set<Object> keys = new HashSet<>();
        for (int i = 0; i < entries.size(); i++) {
            Object key = RowKeys.comparable(entryKey.apply(entries.get(i)));
            if (key != null && !keys.add(key)) {
                repeated.add(i);
            }
        }
    }

    /** For children, of which no two may have one key. */
    public static <N, E> NestedRows<N, E> of(
            String name, List<N> entries, Function<N, ?> entryKey, List<E> rows, Function<E, ?> rowKey) {
        NestedRows<N, E> list = new NestedRows<>(name, entries, entryKey, rows, rowKey);
        if (!list.repeated.isEmpty()) {
            throw new InvalidValueException(
                    list.place(Collections.min(list.repeated)), "has the key of an earlier entry");
        }
        return list;
    }

    /** For links, where a repeated key counts once. */
    public static <K, E> NestedRows<K, E> ofKeys(String name, List<K> keys, List<E> rows, Function<E, K> rowKey) {
        return new NestedRows<>(name, keys, key -> key, rows, rowKey);
    }

    /** For a body that is itself a list of new rows. */
    public static <N, T> List<T> each(List<N> requests, Function<N, T> create) {
        if (requests.size() > MAX_SIZE) {
            throw new InvalidValueException("body", "must have at most " + MAX_SIZE + " rows");
        }
        List<T> created = new ArrayList<>();
        for (N request : requests) {
            FailedFields.at("[" + created.size() + "]", request, () -> created.add(create.apply(request)));
        }
        return created;
    }

    public NestedRows<N, E> refuseOtherParent(String field, Function<N, ?> given, Object parent) {
        return refuse(entry -> RowKeys.isNew(given.apply(entry), parent), invalid(field, "names another parent"));
    }

    /** For a key that the server makes, and that only a row of this list can have. */
    public NestedRows<N, E> refuseUnknownKey(String field, Function<N, ?> key) {
        return refuseNew(entry -> key.apply(entry) != null, invalid(field, "names no row of this list"));
    }

    public NestedRows<N, E> requireOfNew(String field, Function<N, ?> value) {
        return refuseNew(entry -> value.apply(entry) == null, invalid(field, "must not be null"));
    }

    /** The error is made from the place of the entry. */
    public NestedRows<N, E> refuseNew(Predicate<N> wrong, Function<String, RuntimeException> error) {
        return refuse(entry -> rowOf.apply(entry) == null && wrong.test(entry), error);
    }

    public NestedRows<N, E> deleteMissing(Consumer<E> delete) {
        for (E row : rows) {
            if (entryOf.apply(row) == null) {
                FailedFields.at(name, null, () -> delete.accept(row));
            }
        }
        return this;
    }

    public NestedRows<N, E> updateKept(BiConsumer<N, E> update) {
        return write(entry -> rowOf.apply(entry) != null, entry -> update.accept(entry, rowOf.apply(entry)));
    }

    public void addNew(Consumer<N> add) {
        write(entry -> rowOf.apply(entry) == null, add);
    }

    private NestedRows<N, E> refuse(Predicate<N> wrong, Function<String, RuntimeException> error) {
        for (int i = 0; i < entries.size(); i++) {
            if (wrong.test(entries.get(i))) {
                throw error.apply(place(i));
            }
        }
        return this;
    }

    private NestedRows<N, E> write(Predicate<N> wanted, Consumer<N> step) {
        for (int i = 0; i < entries.size(); i++) {
            N entry = entries.get(i);
            if (wanted.test(entry) && !repeated.contains(i)) {
                FailedFields.at(place(i), entry, () -> step.accept(entry));
            }
        }
        return this;
    }

    private String place(int index) {
        return name + "[" + index + "]";
    }

    private static Function<String, RuntimeException> invalid(String field, String problem) {
        return place -> new InvalidValueException(place + "." + field, problem);
    }
}
