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
import com.acme.support.WrapperFilters;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.LambdaUpdateWrapper;
import com.baomidou.mybatisplus.core.toolkit.support.SFunction;
import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Reads and writes cart lines.
 */
@Service
@Transactional(readOnly = true)
@RequiredArgsConstructor
public class CartLineServiceImpl implements CartLineService {

    private static final List<String> SORTABLE = List.of(
            "customerId",
            "id",
            "price");

    private final CartLineDao dao;
    private final CartLineConverter converter;

    @Override
    public PageResult<CartLineResponse> list(CartLineFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "customerId", "id");
        LambdaQueryWrapper<CartLine> query = matching(filter);
        for (SortOrder order : orders) {
            query.orderBy(true, !order.isDescending(), column(order.getProperty()));
        }
        List<CartLine> rows = dao.selectList(query.last("LIMIT " + page.getSize() + " OFFSET " + page.offset()));
        long total = dao.selectCount(matching(filter));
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
        entity.setIdValue(request.id());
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
        if (dao.delete(withKey(id)) == 0) {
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
            if (dao.update(entity, withKey(new CartLineKey(entity.getCustomerId(), entity.getIdValue()))) == 0) {
                throw new RowNotFoundException("cart line");
            }
        }
        return converter.toResponse(find(new CartLineKey(entity.getCustomerId(), entity.getIdValue())));
    }

    private CartLine find(CartLineKey id) {
        return Optional.ofNullable(dao.selectOne(withKey(id))).orElseThrow(() -> new RowNotFoundException("cart line"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private CartLine lock(CartLineKey id) {
        return Optional.ofNullable(dao.selectOne(withKey(id).last("FOR UPDATE")))
                .orElseThrow(() -> new RowNotFoundException("cart line"));
    }

    private static LambdaUpdateWrapper<CartLine> withKey(CartLineKey id) {
        return new LambdaUpdateWrapper<CartLine>()
                .eq(CartLine::getCustomerId, id.getCustomerId())
                .eq(CartLine::getIdValue, id.getIdValue());
    }

    private static LambdaQueryWrapper<CartLine> matching(CartLineFilter filter) {
        LambdaQueryWrapper<CartLine> query = new LambdaQueryWrapper<>();
        WrapperFilters.anyOf(query, CartLine::getCustomerId, filter.customerId());
        WrapperFilters.anyOf(query, CartLine::getIdValue, filter.id());
        WrapperFilters.anyOf(query, CartLine::getPrice, filter.price());
        query.ge(filter.priceFrom() != null, CartLine::getPrice, filter.priceFrom());
        query.le(filter.priceTo() != null, CartLine::getPrice, filter.priceTo());
        return query;
    }

    private static SFunction<CartLine, ?> column(String property) {
        return switch (property) {
            case "customerId" -> CartLine::getCustomerId;
            case "id" -> CartLine::getIdValue;
            case "price" -> CartLine::getPrice;
            default -> throw new IllegalArgumentException(property);
        };
    }
}
