package com.acme.service.impl;

import com.acme.converter.TagConverter;
import com.acme.dao.TagRepository;
import com.acme.dto.TagFilter;
import com.acme.dto.TagRequest;
import com.acme.dto.TagResponse;
import com.acme.entity.Tag;
import com.acme.service.TagService;
import com.acme.support.Conditions;
import com.acme.support.EntityQuery;
import com.acme.support.InvalidValueException;
import com.acme.support.JsonMergePatch;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowKeys;
import com.acme.support.RowNotFoundException;
import com.acme.support.RowReference;
import com.acme.support.RowTrees;
import com.acme.support.SortOrder;
import jakarta.persistence.EntityManager;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * The transactions behind TagService.
 */
@Service
@Transactional(readOnly = true)
public class TagServiceImpl implements TagService {

    private static final List<String> SORTABLE = List.of(
            "id",
            "name",
            "parentId");

    private final TagRepository repository;
    private final TagConverter converter;
    private final EntityManager entityManager;

    public TagServiceImpl(TagRepository repository, TagConverter converter, EntityManager entityManager) {
        this.repository = repository;
        this.converter = converter;
        this.entityManager = entityManager;
    }

    @Override
    public PageResult<TagResponse> list(TagFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "id");
        EntityQuery<Tag> query = new EntityQuery<>(entityManager, Tag.class, matching(filter));
        List<Tag> rows = query.page(orders, page);
        return PageResult.of(rows, query.count(), page, withReferences(rows));
    }

    @Override
    public List<TagResponse> tree() {
        List<Tag> rows = findTree();
        Function<Tag, RowReference<Integer>> parent = parentOf(rows);
        return RowTrees.roots(
                rows,
                Tag::getId,
                Tag::getParentId,
                (row, children) -> converter.toResponse(row, parent.apply(row), children));
    }

    @Override
    public TagResponse get(Integer id) {
        return withRelations(find(id));
    }

    @Override
    @Transactional
    public TagResponse create(TagRequest request) {
        Tag entity = converter.toEntity(request);
        // Not save, which would update a row that has the same key.
        entityManager.persist(entity);
        return stored(entity);
    }

    @Override
    @Transactional
    public TagResponse update(Integer id, TagRequest request) {
        return change(id, request, entity -> converter.update(request, entity));
    }

    @Override
    @Transactional
    public TagResponse patch(Integer id, JsonMergePatch<TagRequest> changes) {
        return change(id, changes.getValues(), entity -> converter.patch(changes, entity));
    }

    @Override
    @Transactional
    public void delete(Integer id) {
        repository.delete(find(id));
        try {
            repository.flush();
        } catch (OptimisticLockingFailureException noRowDeleted) {
            throw new RowNotFoundException("tag");
        }
    }

    private TagResponse change(Integer id, TagRequest request, Consumer<Tag> edit) {
        Tag entity = lock(id);
        Object oldParentId = entity.getParentId();
        edit.accept(entity);
        checkParentId(entity, oldParentId);
        return stored(entity);
    }

    private TagResponse withRelations(Tag row) {
        return withReferences(List.of(row)).apply(row);
    }

    /** Converts these rows, with one query for each reference however many they are. */
    private Function<Tag, TagResponse> withReferences(List<Tag> rows) {
        Function<Tag, RowReference<Integer>> parent = parentOf(rows);
        return row -> converter.toResponse(row, parent.apply(row), null);
    }

    private Function<Tag, RowReference<Integer>> parentOf(List<Tag> rows) {
        Set<Integer> ids = RowKeys.of(rows, Tag::getParentId);
        List<Tag> found = ids.isEmpty() ? Collections.emptyList() : findTags(ids);
        return RowKeys.join(Tag::getParentId, found, Tag::getId, each -> RowReference.of(each.getId(), each.getName()));
    }

    private void checkParentId(Tag entity, Object before) {
        if (!RowKeys.isNew(entity.getParentId(), before)) {
            return;
        }
        if (RowTrees.isOwnAncestor(entity, Tag::getId, Tag::getParentId, row -> findAncestor(row.getParentId()))) {
            throw new InvalidValueException("parentId", "would make the tag its own ancestor");
        }
    }

    private Tag find(Integer id) {
        return repository.findById(id).orElseThrow(() -> new RowNotFoundException("tag"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private Tag lock(Integer id) {
        return withKey(id).lock(entityManager, Tag.class).orElseThrow(() -> new RowNotFoundException("tag"));
    }

    private static Conditions<Tag> withKey(Integer id) {
        Conditions<Tag> conditions = new Conditions<>();
        conditions.key("id", id);
        return conditions;
    }

    /** Writes the entity and reads back what defaults and triggers made of it. */
    private TagResponse stored(Tag entity) {
        repository.flush();
        entityManager.refresh(entity);
        return withRelations(entity);
    }

    private static Specification<Tag> matching(TagFilter filter) {
        Conditions<Tag> conditions = new Conditions<>();
        conditions.equalAny("id", filter.id());
        conditions.equalAny("name", filter.name());
        conditions.resemblesAny("name", filter.nameContains());
        conditions.equalAny("parentId", filter.parentId());
        conditions.isNull("parentId", filter.parentIdIsNull());
        conditions.search(filter.q(), "name");
        return conditions.all();
    }

    private List<Tag> findTree() {
        Conditions<Tag> conditions = new Conditions<>();
        return new EntityQuery<>(entityManager, Tag.class, conditions.all()).list("id");
    }

    private List<Tag> findTags(Set<Integer> ids) {
        Conditions<Tag> conditions = new Conditions<>();
        conditions.among("id", ids);
        return new EntityQuery<>(entityManager, Tag.class, conditions.all()).select("id", "name").list();
    }

    private List<Tag> findAncestor(Integer id) {
        Conditions<Tag> conditions = new Conditions<>();
        conditions.key("id", id);
        return new EntityQuery<>(entityManager, Tag.class, conditions.all()).select("id", "parentId").list();
    }
}
