package com.acme.dto;

import com.acme.support.RowReference;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;

/**
 * What a client sees of one tag.
 */
public record TagResponse(
        Integer id,
        String name,
        Integer parentId,
        RowReference<Integer> parent,
        @JsonInclude(JsonInclude.Include.NON_NULL) List<TagResponse> children) {
}
