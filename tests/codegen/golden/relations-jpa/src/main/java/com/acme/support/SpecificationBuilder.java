package com.acme.support;

import jakarta.persistence.EntityManager;
import jakarta.persistence.FlushModeType;
import jakarta.persistence.LockModeType;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Subquery;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.hibernate.query.criteria.HibernateCriteriaBuilder;
import org.springframework.data.jpa.domain.Specification;

/**
 * Collects the conditions of a specification, all of which must hold. A filter without a value adds none.
 */
public final class SpecificationBuilder<T> {

    private final List<Specification<T>> conditions = new ArrayList<>();

    public SpecificationBuilder<T> equal(String property, Object value) {
        return value == null ? this : is(property, value);
    }

    public SpecificationBuilder<T> equalAny(String property, Collection<?> values) {
        return values == null || values.stream().allMatch(Objects::isNull) ? this : among(property, values);
    }

    public <V extends Comparable<? super V>> SpecificationBuilder<T> from(String property, V lowest) {
        return lowest == null ? this : add(
                (root, query, builder) -> builder.greaterThanOrEqualTo(root.get(property), lowest));
    }

    public <V extends Comparable<? super V>> SpecificationBuilder<T> to(String property, V highest) {
        return highest == null ? this : add(
                (root, query, builder) -> builder.lessThanOrEqualTo(root.get(property), highest));
    }

    public SpecificationBuilder<T> isNull(String property, Boolean isNull) {
        return isNull == null ? this
                : add((root, query, builder) -> isNull ? root.get(property).isNull() : root.get(property).isNotNull());
    }

    /** Ignores letter case, and knows no wildcards. */
    public SpecificationBuilder<T> contains(String property, String part) {
        if (part == null) {
            return this;
        }
        String pattern = "%" + part.replaceAll("[!%_]", "!$0") + "%";
        return add(
                (root, query, builder) -> ((HibernateCriteriaBuilder) builder).ilike(root.get(property), pattern, '!'));
    }

    public SpecificationBuilder<T> containsAny(String property, Collection<String> parts) {
        return parts == null ? this : any(one -> parts.forEach(part -> one.contains(property, part)));
    }

    public SpecificationBuilder<T> search(String text, String... properties) {
        return any(one -> Arrays.stream(properties).forEach(property -> one.contains(property, text)));
    }

    /** Here, null matches the rows that have no value. */
    public SpecificationBuilder<T> is(String property, Object value) {
        return add(
                (root, query, builder) -> value == null ? root.get(property)
                        .isNull() : builder.equal(root.get(property), value));
    }

    /** Here, null matches no row. */
    public SpecificationBuilder<T> key(String property, Object value) {
        return value == null ? add((root, query, builder) -> builder.disjunction()) : is(property, value);
    }

    /** Without a value, it matches no row. */
    public SpecificationBuilder<T> among(String property, Collection<?> values) {
        Object[] given = values.stream().filter(Objects::nonNull).toArray();
        return given.length == 0 ? key(property, null) : add((root, query, builder) -> root.get(property).in(given));
    }

    public <L> SpecificationBuilder<T> linkedTo(
            Collection<?> ids, Class<L> type, SpecificationBuilder<L> links, String... pairs) {
        return ids == null || ids.isEmpty() ? this : refersTo(type, links, pairs);
    }

    /** Holds if a matching row of another table has the same values, by pairs of a property here and one there. */
    public <O> SpecificationBuilder<T> refersTo(Class<O> type, SpecificationBuilder<O> matching, String... pairs) {
        return add((root, query, builder) -> {
            Subquery<Integer> found = query.subquery(Integer.class);
            Root<O> other = found.from(type);
            Predicate condition = matching.build().toPredicate(other, query, builder);
            for (int i = 0; i < pairs.length; i += 2) {
                condition = builder.and(condition, builder.equal(root.get(pairs[i]), other.get(pairs[i + 1])));
            }
            return builder.exists(found.select(builder.literal(1)).where(condition));
        });
    }

    public Specification<T> build() {
        return (root, query, builder) -> builder.and(predicates(root, query, builder));
    }

    /** Finds the row for which every condition holds, and locks it for writing. */
    public Optional<T> lock(EntityManager entityManager, Class<T> type) {
        CriteriaBuilder builder = entityManager.getCriteriaBuilder();
        CriteriaQuery<T> query = builder.createQuery(type);
        query.where(predicates(query.from(type), query, builder));
        return entityManager.createQuery(query).setLockMode(LockModeType.PESSIMISTIC_WRITE)
                .setFlushMode(FlushModeType.COMMIT).getResultList().stream().findFirst();
    }

    private SpecificationBuilder<T> add(Specification<T> condition) {
        conditions.add(condition);
        return this;
    }

    private SpecificationBuilder<T> any(Consumer<SpecificationBuilder<T>> collector) {
        SpecificationBuilder<T> one = new SpecificationBuilder<>();
        collector.accept(one);
        return one.conditions.isEmpty() ? this : add(
                (root, query, builder) -> builder.or(one.predicates(root, query, builder)));
    }

    private Predicate[] predicates(Root<T> root, CriteriaQuery<?> query, CriteriaBuilder builder) {
        return conditions.stream().map(each -> each.toPredicate(root, query, builder)).toArray(Predicate[]::new);
    }
}
