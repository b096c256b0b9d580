package com.acme.service.impl;

import com.acme.converter.CartLineConverter;
import com.acme.dao.CartLineDao;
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
import java.util.List;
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

    private final CartLineDao dao;
    private final CartLineConverter converter;

    public CartLineServiceImpl(CartLineDao dao, CartLineConverter converter) {
        this.dao = dao;
        this.converter = converter;
    }

    @Override
    public PageResult<CartLineResponse> list(CartLineFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "customerId", "lineNo");
        List<CartLine> rows = dao.findPage(filter, orders, page.getSize(), page.offset());
        long total = dao.count(filter);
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
        if (dao.deleteById(id) == 0) {
            throw new RowNotFoundException("cart line");
        }
    }

    /** Every request that creates or changes a row ends here. */
    private CartLineResponse save(CartLine entity, CartLineRequest request, boolean isNew) {
        converter.update(request, entity);
        // A business rule goes here: what it sets is stored.
        if (isNew) {
            dao.insert(entity);
        } else {
            if (dao.update(entity) == 0) {
                throw new RowNotFoundException("cart line");
            }
        }
        return converter.toResponse(find(new CartLineKey(entity.getCustomerId(), entity.getLineNo())));
    }

    private CartLine find(CartLineKey id) {
        return dao.findById(id).orElseThrow(() -> new RowNotFoundException("cart line"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private CartLine lock(CartLineKey id) {
        return dao.lockById(id).orElseThrow(() -> new RowNotFoundException("cart line"));
    }
}
