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
import java.util.function.Consumer;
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
    public CartLineResponse get(CartLineKey id) {
        return converter.toResponse(find(id));
    }

    @Override
    @Transactional
    public CartLineResponse create(CartLineRequest request) {
        CartLine entity = converter.toEntity(request);
        dao.insert(entity);
        return get(new CartLineKey(entity.getCustomerId(), entity.getLineNo()));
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
        if (dao.deleteById(id) == 0) {
            throw new RowNotFoundException("cart line");
        }
    }

    private CartLineResponse change(CartLineKey id, CartLineRequest request, Consumer<CartLine> edit) {
        CartLine entity = lock(id);
        edit.accept(entity);
        if (dao.update(entity) == 0) {
            throw new RowNotFoundException("cart line");
        }
        return get(id);
    }

    private CartLine find(CartLineKey id) {
        return dao.findById(id).orElseThrow(() -> new RowNotFoundException("cart line"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private CartLine lock(CartLineKey id) {
        return dao.lockById(id).orElseThrow(() -> new RowNotFoundException("cart line"));
    }
}
