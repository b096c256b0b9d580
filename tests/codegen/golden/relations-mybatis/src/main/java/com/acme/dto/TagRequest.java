package com.acme.dto;

import com.acme.support.StrictBody;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;

/**
 * What a client sends to create or replace one tag.
 */
public record TagRequest(
        @NotNull @Size(max = 30) String name,
        Integer parentId)
        implements StrictBody<TagResponse> {
}
