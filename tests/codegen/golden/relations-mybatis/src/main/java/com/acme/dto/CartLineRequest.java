package com.acme.dto;

import com.acme.support.OnCreate;
import com.acme.support.StrictBody;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;

/**
 * What a client sends to create or replace one cart line.
 */
public record CartLineRequest(
        @NotNull(groups = OnCreate.class) Integer cartId,
        @NotNull(groups = OnCreate.class) Integer lineNo,
        @NotNull @Min(1) Integer quantity)
        implements StrictBody<CartLineResponse> {
}
