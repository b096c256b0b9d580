package com.acme.service.impl;

import com.acme.converter.CartConverter;
import com.acme.converter.CartLineConverter;
import com.acme.dao.CartLineRepository;
import com.acme.dao.CartRepository;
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
import com.acme.support.EntityQuery;
import com.acme.support.InvalidValueException;
import com.acme.support.JsonMergePatch;
import com.acme.support.NestedRows;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.References;
import com.acme.support.RowNotFoundException;
import com.acme.support.RowReference;
import com.acme.support.SortOrder;
import com.acme.support.SpecificationBuilder;
import com.acme.support.StaleVersionException;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jpa.domain.Specification;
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

    private final CartRepository repository;
    private final CartConverter converter;
    private final CartLineRepository cartLineRepository;
    private final CartLineConverter cartLineConverter;
    private final EntityManager entityManager;

    public CartServiceImpl(
            CartRepository repository,
            CartConverter converter,
            CartLineRepository cartLineRepository,
            CartLineConverter cartLineConverter,
            EntityManager entityManager) {
        this.repository = repository;
        this.converter = converter;
        this.cartLineRepository = cartLineRepository;
        this.cartLineConverter = cartLineConverter;
        this.entityManager = entityManager;
    }

    @Override
    public PageResult<CartResponse> list(CartFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "id");
        List<Cart> rows = new EntityQuery<>(
                entityManager, Cart.class, matching(filter), "id", "owner", "options", "version")
                .list(page.pageable(orders));
        long total = repository.count(matching(filter));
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
        return save(lock(id), request);
    }

    @Override
    @Transactional
    public CartResponse patch(Integer id, JsonMergePatch<CartRequest> changes) {
        Cart entity = lock(id);
        return save(entity, converter.merge(changes, entity));
    }

    @Override
    @Transactional
    public void delete(Integer id) {
        Cart entity = lock(id);
        if (!cartLineRepository.findByCartId(entity.getId()).isEmpty()) {
            throw ConflictException.inUse("lines");
        }
        repository.delete(entity);
        repository.flush();
    }

    /** Every request that creates or changes a row ends here. */
    private CartResponse save(Cart entity, CartRequest request) {
        StaleVersionException.check("version", request.version(), entity.getVersion());
        replaceLines(entity, request.lines());
        replaceTags(entity, request.tagIds(), request.tags());
        converter.update(request, entity);
        // A business rule goes here: it sees the lists too, and what it sets is stored.
        Integer version = entity.getVersion();
        repository.saveAndFlush(entity);
        // The version stands for the lists too.
        if (version != null && version.equals(entity.getVersion())) {
            entityManager.lock(entity, LockModeType.PESSIMISTIC_FORCE_INCREMENT);
        }
        // Reads back what defaults and triggers have made of it.
        entityManager.detach(entity);
        return toResponse(find(entity.getId()));
    }

    /** A list that the request does not have is left alone. */
    private void replaceLines(Cart entity, List<CartLineEntryRequest> entries) {
        if (entries == null) {
            return;
        }
        NestedRows.sent("lines", entries, CartLineEntryRequest::lineNo, entity.getLines(), CartLine::getLineNo)
                .belongTo("cartId", CartLineEntryRequest::cartId, entity.getId())
                .removeMissing(this::deleteLine)
                .merge(lineEntry -> {
                    CartLine line = new CartLine();
                    line.setLineNo(lineEntry.lineNo());
                    return line;
                }, (lineEntry, line) -> {
                    cartLineConverter.update(lineEntry, line);
                    line.setCart(entity);
                });
    }

    private void deleteLine(CartLine line) {
        cartLineRepository.delete(line);
        repository.flush();
    }

    /** Without ids the links are left alone. {@code shown} is what a client sends back of a response. */
    private void replaceTags(Cart entity, List<Integer> ids, List<RowReference<Integer>> shown) {
        if (ids == null) {
            if (shown != null && !RowReference.areSame(shown, listTags(entity))) {
                throw new InvalidValueException("tagIds", "must be sent to change tags");
            }
            return;
        }
        NestedRows.keys("tagIds", ids, id -> id, entity.getTags(), Tag::getId)
                .merge(id -> References.find(entityManager, Tag.class, id, ""));
    }

    private CartResponse toResponse(Cart entity) {
        return converter.toResponse(entity, listLines(entity), listTags(entity));
    }

    private List<CartLineResponse> listLines(Cart entity) {
        List<CartLine> rows = cartLineRepository.findByCartId(entity.getId());
        return rows.stream().map(cartLineConverter::toResponse).toList();
    }

    private List<RowReference<Integer>> listTags(Cart entity) {
        return entity.getTags().stream().map(row -> RowReference.to(row, Tag::getId, Tag::getName)).toList();
    }

    private Cart find(Integer id) {
        return repository.findById(id).orElseThrow(() -> new RowNotFoundException("cart"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private Cart lock(Integer id) {
        return Optional.ofNullable(entityManager.find(Cart.class, id, LockModeType.PESSIMISTIC_WRITE))
                .orElseThrow(() -> new RowNotFoundException("cart"));
    }

    private static Specification<Cart> matching(CartFilter filter) {
        return new SpecificationBuilder<Cart>()
                .equalAny("id", filter.id())
                .equalAny("owner", filter.owner())
                .containsAny("owner", filter.ownerContains())
                .equalAny("options", filter.options())
                .isNull("options", filter.optionsIsNull())
                .isNull("receipt", filter.receiptIsNull())
                .equalAny("version", filter.version())
                .from("version", filter.versionFrom())
                .to("version", filter.versionTo())
                .search(filter.q(), "owner")
                .linkedTo(
                        filter.tagId(), CartTag.class,
                        new SpecificationBuilder<CartTag>().equalAny("tagId", filter.tagId()), "id", "cartId")
                .build();
    }
}
