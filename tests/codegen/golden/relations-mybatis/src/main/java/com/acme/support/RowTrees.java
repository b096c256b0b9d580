package com.acme.support;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Follows the parent keys of a table whose rows make a tree.
 */
public final class RowTrees {

    private RowTrees() {
    }

    /**
     * Converts each row with a list that then gets its children, and returns the roots: the rows whose parent is not
     * among these, and one row of each cycle.
     */
    public static <E, T> List<T> roots(
            List<E> rows, Function<E, ?> key, Function<E, ?> parentKey, BiFunction<E, List<T>, T> convert) {
        Function<E, E> parentOf = RowKeys.join(parentKey, rows, key, row -> row);
        Map<E, List<T>> children = new IdentityHashMap<>();
        rows.forEach(row -> children.put(row, new ArrayList<>()));
        Set<E> cut = oneOfEachCycle(rows, parentOf);
        List<T> roots = new ArrayList<>();
        for (E row : rows) {
            E parent = cut.contains(row) ? null : parentOf.apply(row);
            (parent == null ? roots : children.get(parent)).add(convert.apply(row, children.get(row)));
        }
        return roots;
    }

    /** Reads one ancestor after the other, with a function that gives a row's parent, or no row. */
    public static <E> boolean isOwnAncestor(
            E row, Function<E, ?> key, Function<E, ?> parentKey, Function<E, List<E>> parent) {
        Set<Object> seen = new HashSet<>();
        E at = row;
        while (
                at != null && RowKeys.isNew(parentKey.apply(at), null) && seen.add(
                        RowKeys.comparable(parentKey.apply(at)))) {
            if (!RowKeys.isNew(parentKey.apply(at), key.apply(row))) {
                return true;
            }
            at = parent.apply(at).stream().findFirst().orElse(null);
        }
        return false;
    }

    private static <E> Set<E> oneOfEachCycle(List<E> rows, Function<E, E> parentOf) {
        Set<E> found = Collections.newSetFromMap(new IdentityHashMap<>());
        Map<E, E> reachedFrom = new IdentityHashMap<>();
        for (E start : rows) {
            E row = start;
            while (row != null && reachedFrom.putIfAbsent(row, start) == null) {
                row = parentOf.apply(row);
            }
            if (row != null && reachedFrom.get(row) == start) {
                found.add(row);
            }
        }
        return found;
    }
}
