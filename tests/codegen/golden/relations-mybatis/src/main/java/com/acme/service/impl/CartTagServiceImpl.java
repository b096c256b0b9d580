package com.acme.service.impl;

import com.acme.converter.CartTagConverter;
import com.acme.dao.CartTagDao;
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

    public CartTagServiceImpl(CartTagDao dao, CartTagConverter converter) {
        this.dao = dao;
        this.converter = converter;
    }

    @Override
    public PageResult<CartTagResponse> list(CartTagFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "cartId", "tagId");
        List<CartTag> rows = dao.findPage(filter, orders, page.getSize(), page.offset());
        long total = dao.count(filter);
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
        if (dao.deleteById(id) == 0) {
            throw new RowNotFoundException("cart tag");
        }
    }

    @Override
    public List<RowReference<Integer>> findTagsOfCart(Integer cartId) {
        List<CartTag> rows = dao.findByCartId(cartId);
        return rows.stream().map(tagOf(rows)).filter(Objects::nonNull).toList();
    }

    @Override
    @Transactional
    public void replaceTagsOfCart(Integer cartId, List<Integer> entries) {
        NestedRows.ofKeys("tagIds", entries, dao.findByCartId(cartId), CartTag::getTagId)
                .refuseNew(
                        entry -> dao.findTags(Collections.singleton(entry)).isEmpty(), MissingReferenceException::new)
                .deleteMissing(row -> delete(new CartTagKey(row.getCartId(), row.getTagId())))
                .addNew(entry -> create(new CartTagRequest(cartId, entry)));
    }

    @Override
    @Transactional
    public void deleteTagsOfCart(Integer cartId) {
        dao.findByCartId(cartId).forEach(row -> delete(new CartTagKey(row.getCartId(), row.getTagId())));
    }

    private Function<CartTag, RowReference<Integer>> tagOf(List<CartTag> rows) {
        Set<Integer> ids = RowKeys.of(rows, CartTag::getTagId);
        List<Tag> found = ids.isEmpty() ? Collections.emptyList() : dao.findTags(ids);
        return RowKeys.join(
                CartTag::getTagId, found, Tag::getId, each -> RowReference.of(each.getId(), each.getName()));
    }

    private CartTag find(CartTagKey id) {
        return dao.findById(id).orElseThrow(() -> new RowNotFoundException("cart tag"));
    }
}
