package com.acme.support;

import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.springframework.data.jpa.domain.Specification;

/**
 * Collects conditions on an entity's properties. One whose value is null is left out.
 */
public final class Conditions<T> {

    private final List<BiFunction<Root<T>, CriteriaBuilder, Predicate>> conditions = new ArrayList<>();

    public void equal(String property, Object value) {
        if (value != null) {
            conditions.add((root, builder) -> builder.equal(root.get(property), value));
        }
    }

    public void contains(String property, String part) {
        if (part != null) {
            String pattern = "%" + part.replaceAll("[!%_]", "!$0") + "%";
            conditions.add((root, builder) -> builder.like(root.get(property), pattern, '!'));
        }
    }

    public <V extends Comparable<? super V>> void from(String property, V lowest) {
        if (lowest != null) {
            conditions.add((root, builder) -> builder.greaterThanOrEqualTo(root.<V>get(property), lowest));
        }
    }

    public <V extends Comparable<? super V>> void to(String property, V highest) {
        if (highest != null) {
            conditions.add((root, builder) -> builder.lessThanOrEqualTo(root.<V>get(property), highest));
        }
    }

    public void isNull(String property) {
        conditions.add((root, builder) -> builder.isNull(root.get(property)));
    }

    /** Matches the rows for which every condition holds. */
    public Specification<T> all() {
        return (root, query, builder) -> builder.and(
                conditions.stream().map(condition -> condition.apply(root, builder)).toArray(Predicate[]::new));
    }
}
