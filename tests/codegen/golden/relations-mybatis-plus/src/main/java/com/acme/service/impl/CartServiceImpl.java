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
import com.acme.support.WrapperFilters;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.LambdaUpdateWrapper;
import com.baomidou.mybatisplus.core.toolkit.support.SFunction;
import java.util.List;
import java.util.Optional;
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
        LambdaQueryWrapper<Cart> query = matching(filter);
        query.select(Cart.class, field -> !field.getProperty().equals("receipt"));
        for (SortOrder order : orders) {
            query.orderBy(true, !order.isDescending(), column(order.getProperty()));
        }
        List<Cart> rows = dao.selectList(query.last("LIMIT " + page.getSize() + " OFFSET " + page.offset()));
        long total = dao.selectCount(matching(filter));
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
        LambdaUpdateWrapper<Cart> unchanged = withKey(id)
                .apply(request.version() != null, "version = {0}", request.version())
                .setSql("version = version + 1");
        if (dao.update(entity, unchanged) == 0) {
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
        Cart entity = dao.selectById(id);
        if (entity == null) {
            throw new RowNotFoundException("cart");
        }
        return entity;
    }

    /** Other writes to the row wait until this transaction ends. */
    private Cart lock(Integer id) {
        Cart entity = dao.selectOne(withKey(id).last("FOR UPDATE"));
        return Optional.ofNullable(entity).orElseThrow(() -> new RowNotFoundException("cart"));
    }

    private static LambdaUpdateWrapper<Cart> withKey(Integer id) {
        return new LambdaUpdateWrapper<Cart>()
                .eq(Cart::getId, id);
    }

    private static LambdaQueryWrapper<Cart> matching(CartFilter filter) {
        LambdaQueryWrapper<Cart> query = new LambdaQueryWrapper<>();
        WrapperFilters.anyOf(query, Cart::getId, filter.id());
        WrapperFilters.anyOf(query, Cart::getOwner, filter.owner());
        WrapperFilters.anyOf(query, "POSITION(LOWER({0}) IN LOWER(owner)) > 0", filter.ownerContains());
        WrapperFilters.anyOf(query, "options = {0,typeHandler=com.acme.support.SqlTextTypeHandler}", filter.options());
        WrapperFilters.isNull(query, "options", filter.optionsIsNull());
        WrapperFilters.isNull(query, "receipt", filter.receiptIsNull());
        WrapperFilters.anyOf(query, Cart::getVersion, filter.version());
        query.ge(filter.versionFrom() != null, Cart::getVersion, filter.versionFrom());
        query.le(filter.versionTo() != null, Cart::getVersion, filter.versionTo());
        WrapperFilters.anyOf(query, "id IN (SELECT cart_id FROM cart_tag WHERE tag_id = {0})", filter.tagId());
        WrapperFilters.search(query, filter.q(), "owner");
        return query;
    }

    private static SFunction<Cart, ?> column(String property) {
        return switch (property) {
            case "id" -> Cart::getId;
            case "owner" -> Cart::getOwner;
            case "options" -> Cart::getOptions;
            case "version" -> Cart::getVersion;
            default -> throw new IllegalArgumentException(property);
        };
    }
}
