package com.acme.support;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        Map<Object, E> byKey = new HashMap<>();
        rows.forEach(row -> byKey.put(key.apply(row), row));
        Function<E, E> parentOf = row -> byKey.get(parentKey.apply(row));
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

    /** Reads one ancestor after the other, with a function that finds a row's parent. */
    public static <E> boolean isOwnAncestor(
            E row, Function<E, ?> key, Function<E, ?> parentKey, Function<E, Optional<E>> parent) {
        Object own = key.apply(row);
        Set<Object> seen = new HashSet<>();
        E at = row;
        while (at != null && parentKey.apply(at) != null && seen.add(parentKey.apply(at))) {
            at = parent.apply(at).orElse(null);
            if (own != null && (seen.contains(own) || (at != null && own.equals(key.apply(at))))) {
                return true;
            }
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
