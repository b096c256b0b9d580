package com.acme.service.impl;

import com.acme.converter.CartTagConverter;
import com.acme.dao.CartTagRepository;
import com.acme.dto.CartTagFilter;
import com.acme.dto.CartTagRequest;
import com.acme.dto.CartTagResponse;
import com.acme.entity.CartTag;
import com.acme.entity.CartTagKey;
import com.acme.entity.Tag;
import com.acme.service.CartTagService;
import com.acme.support.Conditions;
import com.acme.support.EntityQuery;
import com.acme.support.MissingReferenceException;
import com.acme.support.NestedRows;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.Paging;
import com.acme.support.RowKeys;
import com.acme.support.RowNotFoundException;
import com.acme.support.RowReference;
import com.acme.support.SortOrder;
import jakarta.persistence.EntityManager;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * The transactions behind CartTagService.
 */
@Service
@Transactional(readOnly = true)
public class CartTagServiceImpl implements CartTagService {

    private static final List<String> SORTABLE = List.of(
            "cartId",
            "tagId");

    private final CartTagRepository repository;
    private final CartTagConverter converter;
    private final EntityManager entityManager;

    public CartTagServiceImpl(CartTagRepository repository, CartTagConverter converter, EntityManager entityManager) {
        this.repository = repository;
        this.converter = converter;
        this.entityManager = entityManager;
    }

    @Override
    public PageResult<CartTagResponse> list(CartTagFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "cartId", "tagId");
        return Paging.find(repository, matching(filter), orders, page, converter::toResponse);
    }

    @Override
    public CartTagResponse get(CartTagKey id) {
        return converter.toResponse(find(id));
    }

    @Override
    @Transactional
    public CartTagResponse create(CartTagRequest request) {
        CartTag entity = converter.toEntity(request);
        // Not save, which would update a row that has the same key.
        entityManager.persist(entity);
        return stored(entity);
    }

    @Override
    @Transactional
    public void delete(CartTagKey id) {
        repository.delete(find(id));
        try {
            repository.flush();
        } catch (OptimisticLockingFailureException noRowDeleted) {
            throw new RowNotFoundException("cart tag");
        }
    }

    @Override
    public List<RowReference<Integer>> findTagsOfCart(Integer cartId) {
        List<CartTag> rows = findByCartId(cartId);
        return rows.stream().map(tagOf(rows)).filter(Objects::nonNull).toList();
    }

    @Override
    @Transactional
    public void replaceTagsOfCart(Integer cartId, List<Integer> entries) {
        NestedRows.ofKeys("tagIds", entries, findByCartId(cartId), CartTag::getTagId)
                .refuseNew(entry -> findTags(Collections.singleton(entry)).isEmpty(), MissingReferenceException::new)
                .deleteMissing(row -> delete(new CartTagKey(row.getCartId(), row.getTagId())))
                .addNew(entry -> create(new CartTagRequest(cartId, entry)));
    }

    @Override
    @Transactional
    public void deleteTagsOfCart(Integer cartId) {
        findByCartId(cartId).forEach(row -> delete(new CartTagKey(row.getCartId(), row.getTagId())));
    }

    private Function<CartTag, RowReference<Integer>> tagOf(List<CartTag> rows) {
        Set<Integer> ids = RowKeys.of(rows, CartTag::getTagId);
        List<Tag> found = ids.isEmpty() ? Collections.emptyList() : findTags(ids);
        return RowKeys.join(
                CartTag::getTagId, found, Tag::getId, each -> RowReference.of(each.getId(), each.getName()));
    }

    private CartTag find(CartTagKey id) {
        return repository.findById(id).orElseThrow(() -> new RowNotFoundException("cart tag"));
    }

    /** Writes the entity and reads back what defaults and triggers made of it. */
    private CartTagResponse stored(CartTag entity) {
        repository.flush();
        entityManager.refresh(entity);
        return converter.toResponse(entity);
    }

    private static Specification<CartTag> matching(CartTagFilter filter) {
        Conditions<CartTag> conditions = new Conditions<>();
        conditions.equalAny("cartId", filter.cartId());
        conditions.equalAny("tagId", filter.tagId());
        return conditions.all();
    }

    private List<Tag> findTags(Set<Integer> ids) {
        Conditions<Tag> conditions = new Conditions<>();
        conditions.among("id", ids);
        return new EntityQuery<>(entityManager, Tag.class, conditions.all()).select("id", "name").list();
    }

    private List<CartTag> findByCartId(Integer cartId) {
        Conditions<CartTag> conditions = new Conditions<>();
        conditions.key("cartId", cartId);
        return new EntityQuery<>(entityManager, CartTag.class, conditions.all()).list("cartId", "tagId");
    }
}
