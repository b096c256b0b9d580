package com.acme.service.impl;

import com.acme.converter.CartConverter;
import com.acme.dao.CartRepository;
import com.acme.dto.CartFilter;
import com.acme.dto.CartRequest;
import com.acme.dto.CartResponse;
import com.acme.entity.Cart;
import com.acme.entity.CartTag;
import com.acme.service.CartLineService;
import com.acme.service.CartService;
import com.acme.service.CartTagService;
import com.acme.support.Conditions;
import com.acme.support.EntityQuery;
import com.acme.support.FailedFields;
import com.acme.support.JsonMergePatch;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowInUseException;
import com.acme.support.RowNotFoundException;
import com.acme.support.SortOrder;
import com.acme.support.StaleVersionException;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.data.jpa.domain.Specification;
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

    private final CartRepository repository;
    private final CartConverter converter;
    private final EntityManager entityManager;
    private final CartLineService cartLineService;
    private final CartTagService cartTagService;

    public CartServiceImpl(
            CartRepository repository,
            CartConverter converter,
            EntityManager entityManager,
            CartLineService cartLineService,
            CartTagService cartTagService) {
        this.repository = repository;
        this.converter = converter;
        this.entityManager = entityManager;
        this.cartLineService = cartLineService;
        this.cartTagService = cartTagService;
    }

    @Override
    public PageResult<CartResponse> list(CartFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "id");
        EntityQuery<Cart> query = new EntityQuery<>(entityManager, Cart.class, matching(filter));
        List<Cart> rows = query.select("id", "owner", "options", "version").page(orders, page);
        return PageResult.of(rows, query.count(), page, row -> converter.toResponse(row, null, null));
    }

    @Override
    public CartResponse get(Integer id) {
        return withRelations(find(id));
    }

    @Override
    @Transactional
    public CartResponse create(CartRequest request) {
        Cart entity = converter.toEntity(request);
        // Not save, which would update a row that has the same key.
        entityManager.persist(entity);
        repository.flush();
        saveLists(entity, request);
        return stored(entity);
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
        repository.delete(entity);
        repository.flush();
    }

    private CartResponse change(Integer id, CartRequest request, Consumer<Cart> edit) {
        Cart entity = lock(id);
        if (request.version() != null && !request.version().equals(entity.getVersion())) {
            throw new StaleVersionException("cart");
        }
        edit.accept(entity);
        Object version = entity.getVersion();
        repository.flush();
        // The version stands for the lists too, of which Hibernate knows nothing.
        if (Objects.equals(version, entity.getVersion())) {
            entityManager.lock(entity, LockModeType.PESSIMISTIC_FORCE_INCREMENT);
        }
        entityManager.detach(entity);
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
        return repository.findById(id).orElseThrow(() -> new RowNotFoundException("cart"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private Cart lock(Integer id) {
        return withKey(id).lock(entityManager, Cart.class).orElseThrow(() -> new RowNotFoundException("cart"));
    }

    private static Conditions<Cart> withKey(Integer id) {
        Conditions<Cart> conditions = new Conditions<>();
        conditions.key("id", id);
        return conditions;
    }

    /** Writes the entity and reads back what defaults and triggers made of it. */
    private CartResponse stored(Cart entity) {
        repository.flush();
        entityManager.refresh(entity);
        return withRelations(entity);
    }

    private static Specification<Cart> matching(CartFilter filter) {
        Conditions<Cart> conditions = new Conditions<>();
        conditions.equalAny("id", filter.id());
        conditions.equalAny("owner", filter.owner());
        conditions.resemblesAny("owner", filter.ownerContains());
        conditions.equalAny("options", filter.options());
        conditions.isNull("options", filter.optionsIsNull());
        conditions.isNull("receipt", filter.receiptIsNull());
        conditions.equalAny("version", filter.version());
        conditions.from("version", filter.versionFrom());
        conditions.to("version", filter.versionTo());
        conditions.search(filter.q(), "owner");
        return conditions.all().and(havingTags(filter.tagId()));
    }

    private static Specification<Cart> havingTags(Set<Integer> ids) {
        if (ids == null || ids.isEmpty()) {
            return new Conditions<Cart>().all();
        }
        Conditions<CartTag> links = new Conditions<>();
        links.equalAny("tagId", ids);
        return EntityQuery.among("id", CartTag.class, "cartId", links.all());
    }
}
