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

    public void update(TagRequest request, Tag entity) {
        entity.setName(request.name());
        entity.setParentId(request.parentId());
    }

    /** The request that a PUT would need in order to do the same. */
    public TagRequest merge(JsonMergePatch<TagRequest> changes, Tag entity) {
        return new TagRequest(
                null,
                changes.required("name", TagRequest::name, entity.getName()),
                changes.or("parentId", TagRequest::parentId, entity.getParentId()));
    }

    public TagResponse toResponse(Tag entity, RowReference<Integer> parent, List<TagResponse> children) {
        return new TagResponse(
                entity.getId(),
                entity.getName(),
                entity.getParentId(),
                parent,
                children);
    }
}
