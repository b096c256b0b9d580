package com.acme.dto;

import com.acme.support.OnCreate;
import com.acme.support.StrictBody;
import jakarta.validation.constraints.NotNull;

/**
 * What a client sends to create one cart tag.
 */
public record CartTagRequest(
        @NotNull(groups = OnCreate.class) Integer cartId,
        @NotNull(groups = OnCreate.class) Integer tagId)
        implements StrictBody<CartTagResponse> {
}
