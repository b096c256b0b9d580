package com.acme.service.impl;

import com.acme.converter.CartConverter;
import com.acme.converter.CartLineConverter;
import com.acme.dao.CartDao;
import com.acme.dao.CartLineDao;
import com.acme.dao.CartTagDao;
import com.acme.dao.TagDao;
import com.acme.dto.CartFilter;
import com.acme.dto.CartLineEntryRequest;
import com.acme.dto.CartLineResponse;
import com.acme.dto.CartRequest;
import com.acme.dto.CartResponse;
import com.acme.entity.Cart;
import com.acme.entity.CartLine;
import com.acme.entity.CartTag;
import com.acme.entity.Tag;
import com.acme.service.CartService;
import com.acme.support.ConflictException;
import com.acme.support.FailedFields;
import com.acme.support.InvalidValueException;
import com.acme.support.JsonMergePatch;
import com.acme.support.NestedRows;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowNotFoundException;
import com.acme.support.RowReference;
import com.acme.support.SortOrder;
import com.acme.support.SqlTextTypeHandler;
import com.acme.support.StaleVersionException;
import com.acme.support.WrapperFilters;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.LambdaUpdateWrapper;
import com.baomidou.mybatisplus.core.toolkit.support.SFunction;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * Reads and writes carts.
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
    private final CartLineDao cartLineDao;
    private final CartLineConverter cartLineConverter;
    private final CartTagDao cartTagDao;
    private final TagDao tagDao;

    public CartServiceImpl(
            CartDao dao,
            CartConverter converter,
            CartLineDao cartLineDao,
            CartLineConverter cartLineConverter,
            CartTagDao cartTagDao,
            TagDao tagDao) {
        this.dao = dao;
        this.converter = converter;
        this.cartLineDao = cartLineDao;
        this.cartLineConverter = cartLineConverter;
        this.cartTagDao = cartTagDao;
        this.tagDao = tagDao;
    }

    @Override
    public PageResult<CartResponse> list(CartFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "id");
        LambdaQueryWrapper<Cart> query = matching(filter)
                .select(Cart.class, field -> !field.getProperty().equals("receipt"));
        for (SortOrder order : orders) {
            query.orderBy(true, !order.isDescending(), column(order.getProperty()));
        }
        List<Cart> rows = dao.selectList(query.last("LIMIT " + page.getSize() + " OFFSET " + page.offset()));
        long total = dao.selectCount(matching(filter));
        return PageResult.of(rows, total, page, entity -> converter.toResponse(entity, null, null));
    }

    @Override
    public CartResponse get(Integer id) {
        return toResponse(find(id));
    }

    @Override
    @Transactional
    public CartResponse create(CartRequest request) {
        return save(new Cart(), request);
    }

    @Override
    @Transactional
    public CartResponse update(Integer id, CartRequest request) {
        return save(withLists(lock(id)), request);
    }

    @Override
    @Transactional
    public CartResponse patch(Integer id, JsonMergePatch<CartRequest> changes) {
        Cart entity = withLists(lock(id));
        return save(entity, converter.merge(changes, entity));
    }

    @Override
    @Transactional
    public void delete(Integer id) {
        Cart entity = lock(id);
        if (!cartLineDao.findByCartId(entity.getId()).isEmpty()) {
            throw ConflictException.inUse("lines");
        }
        FailedFields.at("tags", () -> deleteAllTags(entity));
        if (dao.deleteById(id) == 0) {
            throw new RowNotFoundException("cart");
        }
    }

    /** Every request that creates or changes a row ends here. */
    private CartResponse save(Cart entity, CartRequest request) {
        StaleVersionException.check("version", request.version(), entity.getVersion());
        replaceLines(entity, request.lines());
        replaceTags(entity, request.tagIds(), request.tags());
        converter.update(request, entity);
        // A business rule goes here: it sees the lists too, and what it sets is stored.
        if (entity.getId() == null) {
            entity.setVersion(0);
            dao.insert(entity);
        } else {
            if (dao.updateById(entity) == 0) {
                throw new RowNotFoundException("cart");
            }
        }
        storeLines(entity);
        storeTags(entity);
        return toResponse(find(entity.getId()));
    }

    private Cart withLists(Cart entity) {
        entity.getLines().addAll(cartLineDao.lockByCartId(entity.getId()));
        entity.getTagLinks().addAll(cartTagDao.lockByCartId(entity.getId()));
        return entity;
    }

    /** A list that the request does not have is left alone. */
    private void replaceLines(Cart entity, List<CartLineEntryRequest> entries) {
        if (entries == null) {
            return;
        }
        NestedRows.sent("lines", entries, CartLineEntryRequest::lineNo, entity.getLines(), CartLine::getLineNo)
                .belongTo("cartId", CartLineEntryRequest::cartId, entity.getId())
                .merge(lineEntry -> {
                    CartLine line = new CartLine();
                    line.setLineNo(lineEntry.lineNo());
                    return line;
                }, (lineEntry, line) -> {
                    cartLineConverter.update(lineEntry, line);
                });
    }

    private void storeLines(Cart entity) {
        NestedRows.of(
                "lines", entity.getLines(), CartLine::getLineNo, cartLineDao.lockByCartId(entity.getId()),
                CartLine::getLineNo)
                .removeMissing(
                        line -> cartLineDao.delete(
                                new LambdaUpdateWrapper<CartLine>()
                                        .eq(CartLine::getCartId, line.getCartId())
                                        .eq(CartLine::getLineNo, line.getLineNo())))
                .forEach((line, stored) -> {
                    if (stored == null) {
                        line.setCartId(entity.getId());
                        cartLineDao.insert(line);
                    } else if (NestedRows.differ(line, stored, CartLine::getQuantity)) {
                        cartLineDao.update(
                                line,
                                new LambdaUpdateWrapper<CartLine>()
                                        .eq(CartLine::getCartId, line.getCartId())
                                        .eq(CartLine::getLineNo, line.getLineNo()));
                    }
                });
    }

    /** Without ids the links are left alone. {@code shown} is what a client sends back of a response. */
    private void replaceTags(Cart entity, List<Integer> ids, List<RowReference<Integer>> shown) {
        if (ids == null) {
            if (shown != null && !RowReference.areSame(shown, listTags(entity))) {
                throw new InvalidValueException("tagIds", "must be sent to change tags");
            }
            return;
        }
        NestedRows.keys("tagIds", ids, id -> id, entity.getTagLinks(), CartTag::getTagId)
                .merge(id -> {
                    CartTag tagLink = new CartTag();
                    tagLink.setTagId(id);
                    if (findTagsForTagLink(Collections.singleton(tagLink.getTagId())).isEmpty()) {
                        throw ConflictException.missing("");
                    }
                    return tagLink;
                });
    }

    private void storeTags(Cart entity) {
        NestedRows.of(
                "tagIds", entity.getTagLinks(), CartTag::getTagId, cartTagDao.lockByCartId(entity.getId()),
                CartTag::getTagId)
                .removeMissing(
                        tagLink -> cartTagDao.delete(
                                new LambdaUpdateWrapper<CartTag>()
                                        .eq(CartTag::getCartId, tagLink.getCartId())
                                        .eq(CartTag::getTagId, tagLink.getTagId())))
                .forEach((tagLink, stored) -> {
                    if (stored == null) {
                        tagLink.setCartId(entity.getId());
                        cartTagDao.insert(tagLink);
                    }
                });
    }

    private void deleteAllTags(Cart entity) {
        List<CartTag> rows = cartTagDao.findByCartId(entity.getId());
        rows.forEach(
                tagLink -> cartTagDao.delete(
                        new LambdaUpdateWrapper<CartTag>()
                                .eq(CartTag::getCartId, tagLink.getCartId())
                                .eq(CartTag::getTagId, tagLink.getTagId())));
    }

    private CartResponse toResponse(Cart entity) {
        return converter.toResponse(entity, listLines(entity), listTags(entity));
    }

    private List<CartLineResponse> listLines(Cart entity) {
        List<CartLine> rows = cartLineDao.findByCartId(entity.getId());
        return rows.stream().map(cartLineConverter::toResponse).toList();
    }

    private List<RowReference<Integer>> listTags(Cart entity) {
        List<CartTag> rows = cartTagDao.findByCartId(entity.getId());
        return rows.stream()
                .map(tagLink -> RowReference.to(tagLink.getTag(), Tag::getId, Tag::getName))
                .filter(Objects::nonNull)
                .toList();
    }

    private Cart find(Integer id) {
        return Optional.ofNullable(dao.selectById(id)).orElseThrow(() -> new RowNotFoundException("cart"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private Cart lock(Integer id) {
        return Optional.ofNullable(dao.selectOne(withKey(id).last("FOR UPDATE")))
                .orElseThrow(() -> new RowNotFoundException("cart"));
    }

    private List<Tag> findTagsForTagLink(Set<Integer> ids) {
        LambdaQueryWrapper<Tag> query = new LambdaQueryWrapper<>();
        query.select(Tag::getId, Tag::getName);
        query.in(Tag::getId, ids);
        return tagDao.selectList(query);
    }

    private static LambdaUpdateWrapper<Cart> withKey(Integer id) {
        return new LambdaUpdateWrapper<Cart>().eq(Cart::getId, id);
    }

    private static LambdaQueryWrapper<Cart> matching(CartFilter filter) {
        LambdaQueryWrapper<Cart> query = new LambdaQueryWrapper<>();
        WrapperFilters.anyOf(query, Cart::getId, filter.id());
        WrapperFilters.anyOf(query, Cart::getOwner, filter.owner());
        WrapperFilters.anyOf(query, "POSITION(LOWER({0}) IN LOWER(owner)) > 0", null, filter.ownerContains());
        WrapperFilters.anyOf(query, "options = {0}", SqlTextTypeHandler.class, filter.options());
        WrapperFilters.isNull(query, "options", filter.optionsIsNull());
        WrapperFilters.isNull(query, "receipt", filter.receiptIsNull());
        WrapperFilters.anyOf(query, Cart::getVersion, filter.version());
        query.ge(filter.versionFrom() != null, Cart::getVersion, filter.versionFrom());
        query.le(filter.versionTo() != null, Cart::getVersion, filter.versionTo());
        WrapperFilters.anyOf(query, "id IN (SELECT cart_id FROM cart_tag WHERE tag_id = {0})", null, filter.tagId());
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
