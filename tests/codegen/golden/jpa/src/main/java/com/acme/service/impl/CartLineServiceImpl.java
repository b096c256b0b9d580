package com.acme.service.impl;

import com.acme.converter.CartLineConverter;
import com.acme.dao.CartLineRepository;
import com.acme.dto.CartLineFilter;
import com.acme.dto.CartLineRequest;
import com.acme.dto.CartLineResponse;
import com.acme.entity.CartLine;
import com.acme.entity.CartLineKey;
import com.acme.service.CartLineService;
import com.acme.support.Conditions;
import com.acme.support.JsonMergePatch;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.Paging;
import com.acme.support.RowNotFoundException;
import com.acme.support.SortOrder;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * The transactions behind CartLineService.
 */
@Service
@Transactional(readOnly = true)
public class CartLineServiceImpl implements CartLineService {

    private static final List<String> SORTABLE = List.of(
            "customerId",
            "lineNo",
            "price");

    private final CartLineRepository repository;
    private final CartLineConverter converter;
    private final EntityManager entityManager;

    public CartLineServiceImpl(
            CartLineRepository repository, CartLineConverter converter, EntityManager entityManager) {
        this.repository = repository;
        this.converter = converter;
        this.entityManager = entityManager;
    }

    @Override
    public PageResult<CartLineResponse> list(CartLineFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "customerId", "lineNo");
        return Paging.find(repository, matching(filter), orders, page, converter::toResponse);
    }

    @Override
    public CartLineResponse get(CartLineKey id) {
        return converter.toResponse(find(id));
    }

    @Override
    @Transactional
    public CartLineResponse create(CartLineRequest request) {
        CartLine entity = converter.toEntity(request);
        // Not save, which would update a row that has the same key.
        entityManager.persist(entity);
        return stored(entity);
    }

    @Override
    @Transactional
    public CartLineResponse update(CartLineKey id, CartLineRequest request) {
        return change(id, request, entity -> converter.update(request, entity));
    }

    @Override
    @Transactional
    public CartLineResponse patch(CartLineKey id, JsonMergePatch<CartLineRequest> changes) {
        return change(id, changes.getValues(), entity -> converter.patch(changes, entity));
    }

    @Override
    @Transactional
    public void delete(CartLineKey id) {
        repository.delete(find(id));
        try {
            repository.flush();
        } catch (OptimisticLockingFailureException noRowDeleted) {
            throw new RowNotFoundException("cart line");
        }
    }

    private CartLineResponse change(CartLineKey id, CartLineRequest request, Consumer<CartLine> edit) {
        CartLine entity = lock(id);
        edit.accept(entity);
        return stored(entity);
    }

    private CartLine find(CartLineKey id) {
        return repository.findById(id).orElseThrow(() -> new RowNotFoundException("cart line"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private CartLine lock(CartLineKey id) {
        return withKey(id).lock(entityManager, CartLine.class).orElseThrow(() -> new RowNotFoundException("cart line"));
    }

    private static Conditions<CartLine> withKey(CartLineKey id) {
        Conditions<CartLine> conditions = new Conditions<>();
        conditions.key("customerId", id.getCustomerId());
        conditions.key("lineNo", id.getLineNo());
        return conditions;
    }

    /** Writes the entity and reads back what defaults and triggers made of it. */
    private CartLineResponse stored(CartLine entity) {
        repository.flush();
        entityManager.refresh(entity);
        return converter.toResponse(entity);
    }

    private static Specification<CartLine> matching(CartLineFilter filter) {
        Conditions<CartLine> conditions = new Conditions<>();
        conditions.equalAny("customerId", filter.customerId());
        conditions.equalAny("lineNo", filter.lineNo());
        conditions.equalAny("price", filter.price());
        conditions.from("price", filter.priceFrom());
        conditions.to("price", filter.priceTo());
        return conditions.all();
    }
}
