package com.acme.service.impl;

import com.acme.converter.CartLineConverter;
import com.acme.dao.CartLineRepository;
import com.acme.dto.CartLineFilter;
import com.acme.dto.CartLineRequest;
import com.acme.dto.CartLineResponse;
import com.acme.entity.CartLine;
import com.acme.entity.CartLineKey;
import com.acme.service.CartLineService;
import com.acme.support.JsonMergePatch;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowNotFoundException;
import com.acme.support.SortOrder;
import com.acme.support.SpecificationBuilder;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Page;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Reads and writes cart lines.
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
        Page<CartLine> found = repository.findAll(matching(filter), page.pageable(orders));
        List<CartLine> rows = found.getContent();
        long total = found.getTotalElements();
        return PageResult.of(rows, total, page, converter::toResponse);
    }

    @Override
    @Transactional(readOnly = true, propagation = Propagation.SUPPORTS)
    public CartLineResponse get(CartLineKey id) {
        return converter.toResponse(find(id));
    }

    @Override
    @Transactional
    public CartLineResponse create(CartLineRequest request) {
        CartLine entity = new CartLine();
        entity.setCustomerId(request.customerId());
        entity.setLineNo(request.lineNo());
        return save(entity, request, true);
    }

    @Override
    @Transactional
    public CartLineResponse update(CartLineKey id, CartLineRequest request) {
        return save(lock(id), request, false);
    }

    @Override
    @Transactional
    public CartLineResponse patch(CartLineKey id, JsonMergePatch<CartLineRequest> changes) {
        CartLine entity = lock(id);
        return save(entity, converter.merge(changes, entity), false);
    }

    @Override
    @Transactional
    public void delete(CartLineKey id) {
        CartLine entity = lock(id);
        repository.delete(entity);
        repository.flush();
    }

    /** Every request that creates or changes a row ends here. */
    private CartLineResponse save(CartLine entity, CartLineRequest request, boolean isNew) {
        converter.update(request, entity);
        // A business rule goes here: what it sets is stored.
        if (isNew) {
            // Not save, which would update a row that has the same key.
            entityManager.persist(entity);
        }
        repository.flush();
        // Reads back what defaults and triggers have made of it.
        entityManager.refresh(entity);
        return converter.toResponse(entity);
    }

    private CartLine find(CartLineKey id) {
        return repository.findById(id).orElseThrow(() -> new RowNotFoundException("cart line"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private CartLine lock(CartLineKey id) {
        return Optional.ofNullable(entityManager.find(CartLine.class, id, LockModeType.PESSIMISTIC_WRITE))
                .orElseThrow(() -> new RowNotFoundException("cart line"));
    }

    private static Specification<CartLine> matching(CartLineFilter filter) {
        return new SpecificationBuilder<CartLine>()
                .equalAny("customerId", filter.customerId())
                .equalAny("lineNo", filter.lineNo())
                .equalAny("price", filter.price())
                .from("price", filter.priceFrom())
                .to("price", filter.priceTo())
                .build();
    }
}
