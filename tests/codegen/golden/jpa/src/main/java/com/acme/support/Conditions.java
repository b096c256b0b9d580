package com.acme.support;

import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.hibernate.query.criteria.HibernateCriteriaBuilder;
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

    /** Unlike the other conditions, this one holds for no row if its value is null. */
    public void key(String property, Object value) {
        conditions.add((root, builder) -> value == null
                ? builder.disjunction()
                : builder.equal(root.get(property), value));
    }

    public void equalAny(String property, Collection<?> values) {
        Object[] given = values == null ? new Object[0] : values.stream().filter(Objects::nonNull).toArray();
        if (given.length > 0) {
            conditions.add((root, builder) -> root.get(property).in(given));
        }
    }

    public void containsAny(String property, Collection<String> parts) {
        if (parts != null) {
            any(alternatives -> parts.forEach(part -> alternatives.contains(property, part)));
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

    public void isNull(String property, Boolean isNull) {
        if (isNull != null) {
            conditions.add((root, builder) -> isNull ? root.get(property).isNull() : root.get(property).isNotNull());
        }
    }

    /** Like {@link #key}, it holds for no row if there is no value. */
    public void among(String property, Collection<?> values) {
        Object[] given = values.stream().filter(Objects::nonNull).toArray();
        conditions.add((root, builder) -> given.length == 0 ? builder.disjunction() : root.get(property).in(given));
    }

    /** Like {@link #contains}, whatever the letter case. */
    public void resembles(String property, String part) {
        if (part != null) {
            String pattern = "%" + part.replaceAll("[!%_]", "!$0") + "%";
            conditions.add(
                    (root, builder) -> ((HibernateCriteriaBuilder) builder).ilike(root.get(property), pattern, '!'));
        }
    }

    public void resemblesAny(String property, Collection<String> parts) {
        if (parts != null) {
            any(alternatives -> parts.forEach(part -> alternatives.resembles(property, part)));
        }
    }

    public void search(String text, String... properties) {
        any(alternatives -> Arrays.stream(properties).forEach(property -> alternatives.resembles(property, text)));
    }

    /** Matches the rows for which every condition holds. */
    public Specification<T> all() {
        return (root, query, builder) -> builder.and(predicates(root, builder));
    }

    /** Finds the row for which every condition holds, and locks it for writing. */
    public Optional<T> lock(EntityManager entityManager, Class<T> type) {
        CriteriaBuilder builder = entityManager.getCriteriaBuilder();
        CriteriaQuery<T> query = builder.createQuery(type);
        query.where(builder.and(predicates(query.from(type), builder)));
        List<T> rows = entityManager.createQuery(query).setLockMode(LockModeType.PESSIMISTIC_WRITE).getResultList();
        return rows.stream().findFirst();
    }

    private void any(Consumer<Conditions<T>> collector) {
        Conditions<T> alternatives = new Conditions<>();
        collector.accept(alternatives);
        if (!alternatives.conditions.isEmpty()) {
            conditions.add((root, builder) -> builder.or(alternatives.predicates(root, builder)));
        }
    }

    private Predicate[] predicates(Root<T> root, CriteriaBuilder builder) {
        return conditions.stream().map(condition -> condition.apply(root, builder)).toArray(Predicate[]::new);
    }
}
