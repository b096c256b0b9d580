package com.acme.converter;

import com.acme.dto.TagRequest;
import com.acme.dto.TagResponse;
import com.acme.entity.Tag;
import com.acme.support.JsonMergePatch;
import com.acme.support.RowReference;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Converts between Tag and its DTOs.
 */
@Component
public class TagConverter {

    public Tag toEntity(TagRequest request) {
        Tag entity = new Tag();
        entity.setName(request.name());
        entity.setParentId(request.parentId());
        return entity;
    }

    /** Leaves the key as it is. */
    public void update(TagRequest request, Tag entity) {
        entity.setName(request.name());
        entity.setParentId(request.parentId());
    }

    public TagResponse toResponse(Tag entity, RowReference<Integer> parent, List<TagResponse> children) {
        return new TagResponse(
                entity.getId(),
                entity.getName(),
                entity.getParentId(),
                parent,
                children);
    }

    /** Sets only what the patch names. */
    public void patch(JsonMergePatch<TagRequest> changes, Tag entity) {
        changes.applyRequired("name", TagRequest::name, entity::setName);
        changes.apply("parentId", TagRequest::parentId, entity::setParentId);
    }
}
