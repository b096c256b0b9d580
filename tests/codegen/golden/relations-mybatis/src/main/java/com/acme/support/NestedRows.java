package com.acme.support;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Pairs the entries of a list with the rows that are stored for it. A step that fails names its entry: lines[2].
 *
 * @param <N> an entry
 * @param <E> a stored row
 */
public final class NestedRows<N, E> {

    private static final int MAX_SIZE = 1000;

    private final String name;
    private final List<N> entries;
    private final Collection<E> rows;
    private final Map<Object, E> rowsByKey = new HashMap<>();
    private final Function<E, ?> rowKey;
    /** By the index of its entry, each stored row, or null for a new one. A repeated entry has no place here. */
    private final Map<Integer, E> matches = new TreeMap<>();
    private final Set<E> kept = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Integer> order = new LinkedHashSet<>();

    private NestedRows(
            String name, List<N> entries, Function<N, ?> entryKey, Collection<E> rows, Function<E, ?> rowKey) {
        this.name = name;
        this.entries = entries;
        this.rows = rows;
        this.rowKey = rowKey;
        rows.forEach(row -> rowsByKey.put(rowKey.apply(row), row));
        Set<Object> seen = new HashSet<>();
        for (int i = 0; i < entries.size(); i++) {
            Object key = entryKey.apply(entries.get(i));
            if (key == null || seen.add(key)) {
                matches.put(i, rowsByKey.get(key));
            }
        }
        kept.addAll(matches.values());
    }

    /** No two entries may have one key. */
    public static <N, E> NestedRows<N, E> of(
            String name, List<N> entries, Function<N, ?> entryKey, Collection<E> rows, Function<E, ?> rowKey) {
        NestedRows<N, E> list = new NestedRows<>(name, entries, entryKey, rows, rowKey);
        return list.refuse(i -> !list.matches.containsKey(i), "", "has the key of an earlier entry");
    }

    /** For the children in a request. */
    public static <N, E> NestedRows<N, E> sent(
            String name, List<N> entries, Function<N, ?> entryKey, Collection<E> rows, Function<E, ?> rowKey) {
        limit(name, entries, rows);
        return of(name, entries, entryKey, rows, rowKey);
    }

    /** For the links in a request, where a repeated key counts once. */
    public static <N, E> NestedRows<N, E> keys(
            String name, List<N> ids, Function<N, ?> idKey, Collection<E> rows, Function<E, ?> rowKey) {
        limit(name, ids, rows);
        return new NestedRows<>(name, ids, idKey, rows, rowKey);
    }

    /** For a body that is itself a list of new rows. */
    public static <N, T> List<T> each(List<N> requests, Function<N, T> create) {
        limit("body", requests, Collections.emptyList());
        List<T> created = new ArrayList<>();
        eachOf("", requests, request -> created.add(create.apply(request)));
        return created;
    }

    public static <N> void eachOf(String name, List<N> entries, Consumer<N> step) {
        for (int i = 0; i < entries.size(); i++) {
            N entry = entries.get(i);
            FailedFields.at(name + "[" + i + "]", () -> step.accept(entry));
        }
    }

    @SafeVarargs
    public static <E> boolean differ(E row, E stored, Function<E, ?>... getters) {
        for (Function<E, ?> getter : getters) {
            if (!Objects.deepEquals(getter.apply(row), getter.apply(stored))) {
                return true;
            }
        }
        return false;
    }

    public NestedRows<N, E> belongTo(String field, Function<N, ?> given, Object owner) {
        return refuse(i -> value(given, i) != null && !value(given, i).equals(owner), field, "names another parent");
    }

    /** For a key that the server makes, and that only a row of this list can have. */
    public NestedRows<N, E> refuseUnknown(String field, Function<N, ?> key) {
        return refuse(i -> matches.get(i) == null && value(key, i) != null, field, "is not in this list");
    }

    public NestedRows<N, E> requireOfNew(String field, Function<N, ?> given) {
        return refuse(i -> matches.get(i) == null && value(given, i) == null, field, "must not be null");
    }

    public NestedRows<N, E> checkStored(BiConsumer<N, E> check) {
        forEach((entry, row) -> Optional.ofNullable(row).ifPresent(stored -> check.accept(entry, stored)));
        return this;
    }

    /** These rows stay although no entry names them. */
    public NestedRows<N, E> keep(Predicate<E> stays) {
        rows.stream().filter(stays).forEach(kept::add);
        return this;
    }

    /** Takes each row without an entry out of the list and passes it on, the latest first. */
    public NestedRows<N, E> removeMissing(Consumer<E> delete) {
        List<E> missing = new ArrayList<>(rows);
        missing.removeIf(kept::contains);
        Collections.reverse(missing);
        for (E row : missing) {
            rows.remove(row);
            FailedFields.at(name, () -> delete.accept(row));
        }
        return this;
    }

    /** Moves each row whose unique number another entry wants to a free one, so that two can swap. */
    public NestedRows<N, E> vacate(
            Function<N, ? extends Number> wanted, Function<E, ? extends Number> stored, BiConsumer<E, Long> move) {
        Set<Number> taken = new HashSet<>();
        entries.stream().map(wanted).filter(Objects::nonNull).forEach(taken::add);
        long free = taken.stream().mapToLong(Number::longValue).max().orElse(0);
        free = rows.stream().map(stored).filter(Objects::nonNull).mapToLong(Number::longValue).reduce(free, Math::max);
        for (int i : matches.keySet()) {
            E row = matches.get(i);
            if (row != null
                    && taken.contains(stored.apply(row))
                    && value(wanted, i) != null
                    && !stored.apply(row).equals(value(wanted, i))) {
                move.accept(row, ++free);
            }
        }
        return this;
    }

    /** Passes on each entry with its stored row, or with null. The stored ones come first. */
    public void forEach(BiConsumer<N, E> step) {
        for (int i : order()) {
            FailedFields.at(name + "[" + i + "]", () -> step.accept(entries.get(i), matches.get(i)));
        }
    }

    /** Makes the list of rows what the entries say. */
    public void merge(Function<N, E> create, BiConsumer<N, E> update) {
        List<Integer> indexes = order();
        for (int i : indexes) {
            FailedFields.at(name + "[" + i + "]", () -> {
                E row = matches.computeIfAbsent(i, same -> create.apply(entries.get(i)));
                update.accept(entries.get(i), row);
            });
        }
        List<E> merged = new ArrayList<>();
        (order.isEmpty() ? matches.keySet() : order).forEach(i -> merged.add(matches.get(i)));
        merged.forEach(kept::remove);
        rows.stream().filter(kept::contains).forEach(merged::add);
        rows.clear();
        rows.addAll(merged);
    }

    public void merge(Function<N, E> create) {
        merge(create, (entry, row) -> { });
    }

    private List<Integer> order() {
        List<Integer> indexes = new ArrayList<>(matches.keySet());
        indexes.sort(Comparator.comparing(i -> matches.get(i) == null));
        return order.isEmpty() ? indexes : new ArrayList<>(order);
    }

    private Object value(Function<N, ?> getter, int index) {
        return getter.apply(entries.get(index));
    }

    private NestedRows<N, E> refuse(Predicate<Integer> wrong, String field, String problem) {
        for (int i = 0; i < entries.size(); i++) {
            if (wrong.test(i)) {
                throw new InvalidValueException(name + "[" + i + "]" + (field.isEmpty() ? "" : "." + field), problem);
            }
        }
        return this;
    }

    /** What is stored can always be sent back, and can grow. */
    private static void limit(String name, List<?> entries, Collection<?> rows) {
        int most = Math.max(MAX_SIZE, 2 * rows.size());
        if (entries.size() > most) {
            throw new InvalidValueException(name, "must have at most " + most + " entries");
        }
    }
}
