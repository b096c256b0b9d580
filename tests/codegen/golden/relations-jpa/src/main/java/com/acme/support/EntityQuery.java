package com.acme.support;

import jakarta.persistence.EntityManager;
import jakarta.persistence.FlushModeType;
import jakarta.persistence.Tuple;
import jakarta.persistence.TypedQuery;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.jpa.repository.query.QueryUtils;

/**
 * Reads only some properties, which a repository cannot, into entities that Hibernate does not manage.
 */
public final class EntityQuery<E> {

    private final EntityManager entityManager;
    private final Class<E> type;
    private final Specification<E> matching;
    private final String[] properties;

    public EntityQuery(EntityManager entityManager, Class<E> type, Specification<E> matching, String... properties) {
        this.entityManager = entityManager;
        this.type = type;
        this.matching = matching;
        this.properties = properties;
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
        query.select(builder.tuple(Arrays.stream(properties).map(root::get).toArray(Selection<?>[]::new)));
        query.where(matching.toPredicate(root, query, builder)).orderBy(QueryUtils.toOrders(sort, root, builder));
        return entityManager.createQuery(query);
    }

    private List<E> entities(TypedQuery<Tuple> query) {
        List<E> entities = new ArrayList<>();
        for (Tuple row : query.getResultList()) {
            E entity = BeanUtils.instantiateClass(type);
            DirectFieldAccessor fields = new DirectFieldAccessor(entity);
            for (int i = 0; i < properties.length; i++) {
                fields.setPropertyValue(properties[i], row.get(i));
            }
            entities.add(entity);
        }
        return entities;
    }
}
