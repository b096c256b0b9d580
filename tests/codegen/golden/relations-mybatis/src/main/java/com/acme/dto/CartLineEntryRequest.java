package com.acme.dto;

import com.acme.support.Lossless;
import com.acme.support.StrictBody;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;

/**
 * One cart line in its parent's request. It replaces the one that has its key, or else is added.
 */
public record CartLineEntryRequest(
        @Lossless Integer cartId,
        @NotNull @Lossless Integer lineNo,
        @NotNull @Min(1) @Lossless Integer quantity)
        implements StrictBody<CartLineResponse> {
}
