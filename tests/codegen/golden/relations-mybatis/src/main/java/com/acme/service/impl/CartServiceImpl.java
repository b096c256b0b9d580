package com.acme.service.impl;

import com.acme.converter.CartConverter;
import com.acme.dao.CartDao;
import com.acme.dto.CartFilter;
import com.acme.dto.CartRequest;
import com.acme.dto.CartResponse;
import com.acme.entity.Cart;
import com.acme.service.CartLineService;
import com.acme.service.CartService;
import com.acme.service.CartTagService;
import com.acme.support.FailedFields;
import com.acme.support.JsonMergePatch;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowInUseException;
import com.acme.support.RowNotFoundException;
import com.acme.support.SortOrder;
import com.acme.support.StaleVersionException;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * The transactions behind CartService.
 */
@Service
@Transactional(readOnly = true)
public class CartServiceImpl implements CartService {

    private static final List<String> SORTABLE = List.of(
            "id",
            "owner",
            "options",
            "version");

    private final CartDao dao;
    private final CartConverter converter;
    private final CartLineService cartLineService;
    private final CartTagService cartTagService;

    public CartServiceImpl(
            CartDao dao, CartConverter converter, CartLineService cartLineService, CartTagService cartTagService) {
        this.dao = dao;
        this.converter = converter;
        this.cartLineService = cartLineService;
        this.cartTagService = cartTagService;
    }

    @Override
    public PageResult<CartResponse> list(CartFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "id");
        List<Cart> rows = dao.findPage(filter, orders, page.getSize(), page.offset());
        long total = dao.count(filter);
        return PageResult.of(rows, total, page, row -> converter.toResponse(row, null, null));
    }

    @Override
    public CartResponse get(Integer id) {
        return withRelations(find(id));
    }

    @Override
    @Transactional
    public CartResponse create(CartRequest request) {
        Cart entity = converter.toEntity(request);
        entity.setVersion(0);
        dao.insert(entity);
        saveLists(entity, request);
        return get(entity.getId());
    }

    @Override
    @Transactional
    public CartResponse update(Integer id, CartRequest request) {
        return change(id, request, entity -> converter.update(request, entity));
    }

    @Override
    @Transactional
    public CartResponse patch(Integer id, JsonMergePatch<CartRequest> changes) {
        return change(id, changes.getValues(), entity -> {
            if (changes.clears("lines", CartRequest::lines)) {
                FailedFields.at("lines", null, () -> cartLineService.deleteLinesOfCart(entity.getId()));
            }
            if (changes.clears("tagIds", CartRequest::tagIds)) {
                FailedFields.at("tagIds", null, () -> cartTagService.deleteTagsOfCart(entity.getId()));
            }
            converter.patch(changes, entity);
        });
    }

    @Override
    @Transactional
    public void delete(Integer id) {
        Cart entity = lock(id);
        if (cartLineService.hasLinesOfCart(entity.getId())) {
            throw new RowInUseException("lines");
        }
        FailedFields.at("tags", null, () -> cartTagService.deleteTagsOfCart(entity.getId()));
        if (dao.deleteById(id) == 0) {
            throw new RowNotFoundException("cart");
        }
    }

    private CartResponse change(Integer id, CartRequest request, Consumer<Cart> edit) {
        Cart entity = lock(id);
        if (request.version() != null && !request.version().equals(entity.getVersion())) {
            throw new StaleVersionException("cart");
        }
        edit.accept(entity);
        entity.setVersion(request.version());
        if (dao.update(entity) == 0) {
            throw request.version() == null
                    ? new RowNotFoundException("cart")
                    : new StaleVersionException("cart");
        }
        saveLists(entity, request);
        return get(id);
    }

    private CartResponse withRelations(Cart row) {
        return converter.toResponse(
                row,
                cartLineService.findLinesOfCart(row.getId()),
                cartTagService.findTagsOfCart(row.getId()));
    }

    /** A list that the request does not have is left alone. */
    private void saveLists(Cart entity, CartRequest request) {
        if (request.lines() != null) {
            cartLineService.replaceLinesOfCart(entity.getId(), request.lines());
        }
        if (request.tagIds() != null) {
            cartTagService.replaceTagsOfCart(entity.getId(), request.tagIds());
        }
    }

    private Cart find(Integer id) {
        return dao.findById(id).orElseThrow(() -> new RowNotFoundException("cart"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private Cart lock(Integer id) {
        return dao.lockById(id).orElseThrow(() -> new RowNotFoundException("cart"));
    }
}
