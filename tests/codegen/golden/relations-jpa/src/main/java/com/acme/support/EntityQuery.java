package com.acme.support;

import jakarta.persistence.EntityManager;
import jakarta.persistence.FlushModeType;
import jakarta.persistence.Tuple;
import jakarta.persistence.TypedQuery;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Order;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Selection;
import jakarta.persistence.criteria.Subquery;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.beans.BeanUtils;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.util.ReflectionUtils;

/**
 * Reads the entities that match a specification. Unlike a repository, it can leave columns out.
 */
public final class EntityQuery<E> {

    private final EntityManager entityManager;
    private final CriteriaBuilder builder;
    private final Class<E> type;
    private final Specification<E> matching;
    private String[] selected = {};

    public EntityQuery(EntityManager entityManager, Class<E> type, Specification<E> matching) {
        this.entityManager = entityManager;
        this.builder = entityManager.getCriteriaBuilder();
        this.type = type;
        this.matching = matching;
    }

    /** Matches the entities whose property has a value that some matching entity of another type has too. */
    public static <E, O> Specification<E> among(
            String property, Class<O> type, String other, Specification<O> matching) {
        return (root, query, builder) -> {
            Subquery<Integer> found = query.subquery(Integer.class);
            Root<O> row = found.from(type);
            found.where(builder.equal(row.get(other), root.get(property)), matching.toPredicate(row, query, builder));
            return builder.exists(found.select(builder.literal(1)));
        };
    }

    /** Matches the entities that refer to a matching one, by pairs of their own property and the other's. */
    public static <E, O> Specification<E> referringTo(Class<O> type, Specification<O> matching, String... pairs) {
        return (root, query, builder) -> {
            Subquery<Integer> found = query.subquery(Integer.class);
            Root<O> row = found.from(type);
            Predicate condition = matching.toPredicate(row, query, builder);
            for (int i = 0; i < pairs.length; i += 2) {
                condition = builder.and(condition, builder.equal(root.get(pairs[i]), row.get(pairs[i + 1])));
            }
            return builder.exists(found.select(builder.literal(1)).where(condition));
        };
    }

    /** Matches the entities whose soft-delete property does not have its live value, which may be null. */
    public static <E> Specification<E> marked(String property, Object live) {
        return (root, query, builder) -> live == null ? root.get(property).isNotNull() : builder.notEqual(
                root.get(property), live);
    }

    /** Reads only these properties, into entities that Hibernate does not manage. */
    public EntityQuery<E> select(String... properties) {
        selected = properties;
        return this;
    }

    /** It flushes nothing, so that a service can check a change before that is written. */
    public List<E> list(String... ascending) {
        List<SortOrder> orders = new ArrayList<>();
        Arrays.stream(ascending).forEach(property -> orders.add(new SortOrder(property, false)));
        return read(orders, query -> query.setFlushMode(FlushModeType.COMMIT));
    }

    public List<E> page(List<SortOrder> orders, PageQuery page) {
        // JPA takes no larger offset.
        int offset = (int) Math.min(page.offset(), Integer.MAX_VALUE - page.getSize());
        return read(orders, query -> query.setFirstResult(offset).setMaxResults(page.getSize()));
    }

    public long count() {
        CriteriaQuery<Long> query = builder.createQuery(Long.class);
        Root<E> root = query.from(type);
        query.select(builder.count(builder.literal(1))).where(matching.toPredicate(root, query, builder));
        return entityManager.createQuery(query).getSingleResult();
    }

    private List<E> read(List<SortOrder> orders, Consumer<TypedQuery<Tuple>> settings) {
        CriteriaQuery<Tuple> criteria = builder.createTupleQuery();
        Root<E> root = criteria.from(type);
        List<Order> sort = new ArrayList<>();
        for (SortOrder order : orders) {
            Path<Object> path = root.get(order.getProperty());
            sort.add(order.isDescending() ? builder.desc(path) : builder.asc(path));
        }
        Selection<?>[] columns = Arrays.stream(selected).map(root::get).toArray(Selection<?>[]::new);
        criteria.select(columns.length == 0 ? builder.tuple(root) : builder.tuple(columns));
        criteria.where(matching.toPredicate(root, criteria, builder)).orderBy(sort);
        TypedQuery<Tuple> query = entityManager.createQuery(criteria);
        settings.accept(query);
        return entities(query.getResultList());
    }

    private List<E> entities(List<Tuple> tuples) {
        Field[] fields = Arrays.stream(selected).map(
                name -> ReflectionUtils.findField(type, name)).toArray(Field[]::new);
        Arrays.stream(fields).forEach(ReflectionUtils::makeAccessible);
        List<E> entities = new ArrayList<>();
        for (Tuple tuple : tuples) {
            E entity = fields.length == 0 ? tuple.get(0, type) : BeanUtils.instantiateClass(type);
            for (int i = 0; i < fields.length; i++) {
                ReflectionUtils.setField(fields[i], entity, tuple.get(i));
            }
            entities.add(entity);
        }
        return entities;
    }
}
