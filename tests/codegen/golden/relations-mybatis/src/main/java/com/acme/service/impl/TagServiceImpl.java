package com.acme.service.impl;

import com.acme.converter.TagConverter;
import com.acme.dao.TagDao;
import com.acme.dto.TagFilter;
import com.acme.dto.TagRequest;
import com.acme.dto.TagResponse;
import com.acme.entity.Tag;
import com.acme.service.TagService;
import com.acme.support.InvalidValueException;
import com.acme.support.JsonMergePatch;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowKeys;
import com.acme.support.RowNotFoundException;
import com.acme.support.RowReference;
import com.acme.support.RowTrees;
import com.acme.support.SortOrder;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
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

    private final TagDao dao;
    private final TagConverter converter;

    public TagServiceImpl(TagDao dao, TagConverter converter) {
        this.dao = dao;
        this.converter = converter;
    }

    @Override
    public PageResult<TagResponse> list(TagFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "id");
        List<Tag> rows = dao.findPage(filter, orders, page.getSize(), page.offset());
        long total = dao.count(filter);
        return PageResult.of(rows, total, page, withReferences(rows));
    }

    @Override
    public List<TagResponse> tree() {
        List<Tag> rows = dao.findTree();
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
        dao.insert(entity);
        return get(entity.getId());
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
        if (dao.deleteById(id) == 0) {
            throw new RowNotFoundException("tag");
        }
    }

    private TagResponse change(Integer id, TagRequest request, Consumer<Tag> edit) {
        Tag entity = lock(id);
        Object oldParentId = entity.getParentId();
        edit.accept(entity);
        checkParentId(entity, oldParentId);
        if (dao.update(entity) == 0) {
            throw new RowNotFoundException("tag");
        }
        return get(id);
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
        List<Tag> found = ids.isEmpty() ? Collections.emptyList() : dao.findTags(ids);
        return RowKeys.join(Tag::getParentId, found, Tag::getId, each -> RowReference.of(each.getId(), each.getName()));
    }

    private void checkParentId(Tag entity, Object before) {
        if (!RowKeys.isNew(entity.getParentId(), before)) {
            return;
        }
        if (RowTrees.isOwnAncestor(entity, Tag::getId, Tag::getParentId, row -> dao.findAncestor(row.getParentId()))) {
            throw new InvalidValueException("parentId", "would make the tag its own ancestor");
        }
    }

    private Tag find(Integer id) {
        return dao.findById(id).orElseThrow(() -> new RowNotFoundException("tag"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private Tag lock(Integer id) {
        return dao.lockById(id).orElseThrow(() -> new RowNotFoundException("tag"));
    }
}
