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
import com.acme.support.WrapperFilters;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.LambdaUpdateWrapper;
import com.baomidou.mybatisplus.core.toolkit.support.SFunction;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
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
        LambdaQueryWrapper<Tag> query = matching(filter);
        for (SortOrder order : orders) {
            query.orderBy(true, !order.isDescending(), column(order.getProperty()));
        }
        List<Tag> rows = dao.selectList(query.last("LIMIT " + page.getSize() + " OFFSET " + page.offset()));
        long total = dao.selectCount(matching(filter));
        return PageResult.of(rows, total, page, withReferences(rows));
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
        if (dao.updateById(entity) == 0) {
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
        Tag entity = dao.selectById(id);
        if (entity == null) {
            throw new RowNotFoundException("tag");
        }
        return entity;
    }

    /** Other writes to the row wait until this transaction ends. */
    private Tag lock(Integer id) {
        Tag entity = dao.selectOne(withKey(id).last("FOR UPDATE"));
        return Optional.ofNullable(entity).orElseThrow(() -> new RowNotFoundException("tag"));
    }

    private static LambdaUpdateWrapper<Tag> withKey(Integer id) {
        return new LambdaUpdateWrapper<Tag>()
                .eq(Tag::getId, id);
    }

    private static LambdaQueryWrapper<Tag> matching(TagFilter filter) {
        LambdaQueryWrapper<Tag> query = new LambdaQueryWrapper<>();
        WrapperFilters.anyOf(query, Tag::getId, filter.id());
        WrapperFilters.anyOf(query, Tag::getName, filter.name());
        WrapperFilters.anyOf(query, "POSITION(LOWER({0}) IN LOWER(name)) > 0", filter.nameContains());
        WrapperFilters.anyOf(query, Tag::getParentId, filter.parentId());
        WrapperFilters.isNull(query, "parent_id", filter.parentIdIsNull());
        WrapperFilters.search(query, filter.q(), "name");
        return query;
    }

    private List<Tag> findTree() {
        LambdaQueryWrapper<Tag> query = new LambdaQueryWrapper<>();
        query.orderByAsc(Tag::getId);
        return dao.selectList(query);
    }

    private List<Tag> findTags(Set<Integer> ids) {
        LambdaQueryWrapper<Tag> query = new LambdaQueryWrapper<>();
        query.select(Tag::getId, Tag::getName);
        query.in(Tag::getId, ids);
        return dao.selectList(query);
    }

    private List<Tag> findAncestor(Integer id) {
        LambdaQueryWrapper<Tag> query = new LambdaQueryWrapper<>();
        query.select(Tag::getId, Tag::getParentId);
        query.eq(Tag::getId, id);
        return dao.selectList(query);
    }

    private static SFunction<Tag, ?> column(String property) {
        return switch (property) {
            case "id" -> Tag::getId;
            case "name" -> Tag::getName;
            case "parentId" -> Tag::getParentId;
            default -> throw new IllegalArgumentException(property);
        };
    }
}
