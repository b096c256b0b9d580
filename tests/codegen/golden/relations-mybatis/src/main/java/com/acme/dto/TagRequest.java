package com.acme.dto;

import com.acme.support.Lossless;
import com.acme.support.OnCreate;
import com.acme.support.StrictBody;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Null;
import jakarta.validation.constraints.Size;

/**
 * What a client sends to create or replace one tag.
 */
public record TagRequest(
        @Null(groups = OnCreate.class) Integer id,
        @NotBlank @Size(max = 30) String name,
        @Lossless Integer parentId)
        implements StrictBody<TagResponse> {
}
