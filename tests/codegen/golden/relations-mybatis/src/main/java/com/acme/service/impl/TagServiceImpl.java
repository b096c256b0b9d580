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
import com.acme.support.RowNotFoundException;
import com.acme.support.RowTrees;
import com.acme.support.SortOrder;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Reads and writes tags.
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
        return PageResult.of(rows, total, page, entity -> converter.toResponse(entity, null));
    }

    @Override
    public List<TagResponse> tree(TagFilter filter) {
        List<Tag> rows = dao.findTree(filter);
        return RowTrees.roots(rows, Tag::getId, Tag::getParentId,
                (entity, children) -> converter.toResponse(entity, children));
    }

    @Override
    @Transactional(readOnly = true, propagation = Propagation.SUPPORTS)
    public TagResponse get(Integer id) {
        return toResponse(find(id));
    }

    @Override
    @Transactional
    public TagResponse create(TagRequest request) {
        return save(new Tag(), request);
    }

    @Override
    @Transactional
    public TagResponse update(Integer id, TagRequest request) {
        return save(lock(id), request);
    }

    @Override
    @Transactional
    public TagResponse patch(Integer id, JsonMergePatch<TagRequest> changes) {
        Tag entity = lock(id);
        return save(entity, converter.merge(changes, entity));
    }

    @Override
    @Transactional
    public void delete(Integer id) {
        if (dao.deleteById(id) == 0) {
            throw new RowNotFoundException("tag");
        }
    }

    /** Every request that creates or changes a row ends here. */
    private TagResponse save(Tag entity, TagRequest request) {
        Object oldParentId = entity.getParentId();
        converter.update(request, entity);
        checkParentId(entity, oldParentId);
        // A business rule goes here: what it sets is stored.
        if (entity.getId() == null) {
            dao.insert(entity);
        } else {
            if (dao.update(entity) == 0) {
                throw new RowNotFoundException("tag");
            }
        }
        return toResponse(find(entity.getId()));
    }

    private void checkParentId(Tag entity, Object before) {
        if (entity.getParentId() == null || entity.getParentId().equals(before)) {
            return;
        }
        // Each ancestor is locked, so that two requests cannot close a cycle between them.
        if (RowTrees.isOwnAncestor(entity, Tag::getId, Tag::getParentId,
                each -> findLocked(each.getParentId()))) {
            throw new InvalidValueException("parentId", "would make the tag its own ancestor");
        }
    }

    private TagResponse toResponse(Tag entity) {
        return converter.toResponse(entity, null);
    }

    private Tag find(Integer id) {
        return dao.findById(id).orElseThrow(() -> new RowNotFoundException("tag"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private Tag lock(Integer id) {
        return findLocked(id).orElseThrow(() -> new RowNotFoundException("tag"));
    }

    private Optional<Tag> findLocked(Integer id) {
        return dao.lockById(id);
    }
}
