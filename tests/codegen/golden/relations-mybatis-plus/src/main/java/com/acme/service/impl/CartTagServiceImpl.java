package com.acme.service.impl;

import com.acme.converter.CartTagConverter;
import com.acme.dao.CartTagDao;
import com.acme.dao.TagDao;
import com.acme.dto.CartTagFilter;
import com.acme.dto.CartTagRequest;
import com.acme.dto.CartTagResponse;
import com.acme.entity.CartTag;
import com.acme.entity.CartTagKey;
import com.acme.entity.Tag;
import com.acme.service.CartTagService;
import com.acme.support.MissingReferenceException;
import com.acme.support.NestedRows;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowKeys;
import com.acme.support.RowNotFoundException;
import com.acme.support.RowReference;
import com.acme.support.SortOrder;
import com.acme.support.WrapperFilters;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.LambdaUpdateWrapper;
import com.baomidou.mybatisplus.core.toolkit.support.SFunction;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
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

    private final CartTagDao dao;
    private final CartTagConverter converter;
    private final TagDao tagDao;

    public CartTagServiceImpl(CartTagDao dao, CartTagConverter converter, TagDao tagDao) {
        this.dao = dao;
        this.converter = converter;
        this.tagDao = tagDao;
    }

    @Override
    public PageResult<CartTagResponse> list(CartTagFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "cartId", "tagId");
        LambdaQueryWrapper<CartTag> query = matching(filter);
        for (SortOrder order : orders) {
            query.orderBy(true, !order.isDescending(), column(order.getProperty()));
        }
        List<CartTag> rows = dao.selectList(query.last("LIMIT " + page.getSize() + " OFFSET " + page.offset()));
        long total = dao.selectCount(matching(filter));
        return PageResult.of(rows, total, page, converter::toResponse);
    }

    @Override
    public CartTagResponse get(CartTagKey id) {
        return converter.toResponse(find(id));
    }

    @Override
    @Transactional
    public CartTagResponse create(CartTagRequest request) {
        CartTag entity = converter.toEntity(request);
        dao.insert(entity);
        return get(new CartTagKey(entity.getCartId(), entity.getTagId()));
    }

    @Override
    @Transactional
    public void delete(CartTagKey id) {
        if (dao.delete(withKey(id)) == 0) {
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
        CartTag entity = dao.selectOne(withKey(id));
        if (entity == null) {
            throw new RowNotFoundException("cart tag");
        }
        return entity;
    }

    private static LambdaUpdateWrapper<CartTag> withKey(CartTagKey id) {
        return new LambdaUpdateWrapper<CartTag>()
                .eq(CartTag::getCartId, id.getCartId())
                .eq(CartTag::getTagId, id.getTagId());
    }

    private static LambdaQueryWrapper<CartTag> matching(CartTagFilter filter) {
        LambdaQueryWrapper<CartTag> query = new LambdaQueryWrapper<>();
        WrapperFilters.anyOf(query, CartTag::getCartId, filter.cartId());
        WrapperFilters.anyOf(query, CartTag::getTagId, filter.tagId());
        return query;
    }

    private List<Tag> findTags(Set<Integer> ids) {
        LambdaQueryWrapper<Tag> query = new LambdaQueryWrapper<>();
        query.select(Tag::getId, Tag::getName);
        query.in(Tag::getId, ids);
        return tagDao.selectList(query);
    }

    private List<CartTag> findByCartId(Integer cartId) {
        LambdaQueryWrapper<CartTag> query = new LambdaQueryWrapper<>();
        query.eq(CartTag::getCartId, cartId);
        query.orderByAsc(CartTag::getCartId);
        query.orderByAsc(CartTag::getTagId);
        return dao.selectList(query);
    }

    private static SFunction<CartTag, ?> column(String property) {
        return switch (property) {
            case "cartId" -> CartTag::getCartId;
            case "tagId" -> CartTag::getTagId;
            default -> throw new IllegalArgumentException(property);
        };
    }
}
