package com.acme.support;

import jakarta.persistence.EntityManager;
import jakarta.persistence.FlushModeType;
import jakarta.persistence.Tuple;
import jakarta.persistence.TypedQuery;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.From;
import jakarta.persistence.criteria.JoinType;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Selection;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.beans.BeanUtils;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.jpa.repository.query.QueryUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Reads only some properties, which a repository cannot, into entities that Hibernate does not manage.
 */
public final class EntityQuery<E> {

    private final EntityManager entityManager;
    private final Class<E> type;
    private final Specification<E> matching;
    private final List<String> properties;
    private final Map<String, List<String>> references = new LinkedHashMap<>();

    /** Without properties, it reads each that is no association. */
    public EntityQuery(EntityManager entityManager, Class<E> type, Specification<E> matching, String... properties) {
        this.entityManager = entityManager;
        this.type = type;
        this.matching = matching;
        this.properties = new ArrayList<>(Arrays.asList(properties));
        if (properties.length == 0) {
            entityManager.getMetamodel().entity(type).getSingularAttributes().stream()
                    .filter(attribute -> !attribute.isAssociation())
                    .forEach(attribute -> this.properties.add(attribute.getName()));
        }
    }

    /** Also reads these properties of the row that it refers to. The first is of its key. */
    public EntityQuery<E> join(String reference, String... ofTarget) {
        references.put(reference, Arrays.asList(ofTarget));
        return this;
    }

    /** It flushes nothing, so that a service can check a change before that is written. */
    public List<E> list() {
        return entities(query(Sort.unsorted()).setFlushMode(FlushModeType.COMMIT));
    }

    public List<E> list(Sort sort) {
        return entities(query(sort));
    }

    public List<E> list(Pageable page) {
        return entities(query(page.getSort()).setFirstResult((int) page.getOffset()).setMaxResults(page.getPageSize()));
    }

    private TypedQuery<Tuple> query(Sort sort) {
        CriteriaBuilder builder = entityManager.getCriteriaBuilder();
        CriteriaQuery<Tuple> query = builder.createTupleQuery();
        Root<E> root = query.from(type);
        List<Selection<?>> selected = new ArrayList<>();
        properties.forEach(property -> selected.add(root.get(property)));
        references.forEach((reference, ofTarget) -> {
            From<E, ?> target = root.join(reference, JoinType.LEFT);
            ofTarget.forEach(property -> selected.add(target.get(property)));
        });
        query.select(builder.tuple(selected.toArray(new Selection<?>[0])));
        query.where(matching.toPredicate(root, query, builder)).orderBy(QueryUtils.toOrders(sort, root, builder));
        return entityManager.createQuery(query);
    }

    private List<E> entities(TypedQuery<Tuple> query) {
        List<Tuple> rows = query.getResultList();
        List<E> entities = filled(type, properties, rows, 0);
        int column = properties.size();
        for (Map.Entry<String, List<String>> reference : references.entrySet()) {
            Field field = field(type, reference.getKey());
            List<?> targets = filled(field.getType(), reference.getValue(), rows, column);
            for (int i = 0; i < rows.size(); i++) {
                ReflectionUtils.setField(
                        field, entities.get(i), rows.get(i).get(column) == null ? null : targets.get(i));
            }
            column += reference.getValue().size();
        }
        return entities;
    }

    private static <T> List<T> filled(Class<T> type, List<String> properties, List<Tuple> rows, int firstColumn) {
        Field[] fields = properties.stream().map(property -> field(type, property)).toArray(Field[]::new);
        List<T> entities = new ArrayList<>();
        for (Tuple row : rows) {
            T entity = BeanUtils.instantiateClass(type);
            for (int i = 0; i < fields.length; i++) {
                ReflectionUtils.setField(fields[i], entity, row.get(firstColumn + i));
            }
            entities.add(entity);
        }
        return entities;
    }

    private static Field field(Class<?> type, String name) {
        Field field = ReflectionUtils.findField(type, name);
        ReflectionUtils.makeAccessible(field);
        return field;
    }
}
