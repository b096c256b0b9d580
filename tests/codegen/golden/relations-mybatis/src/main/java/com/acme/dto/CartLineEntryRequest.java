package com.acme.dto;

import com.acme.support.StrictBody;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;

/**
 * One cart line in its parent's request. It replaces the one that has its key, or else is added.
 */
public record CartLineEntryRequest(
        Integer cartId,
        @NotNull Integer lineNo,
        @NotNull @Min(1) Integer quantity)
        implements StrictBody<CartLineResponse> {
}
