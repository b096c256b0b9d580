package com.acme.dto;

import com.acme.support.EmbeddedJson;
import com.acme.support.StrictBody;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;

/**
 * What a client sends to create or replace one cart.
 */
public record CartRequest(
        @NotNull @Size(min = 1, max = 80) String owner,
        @EmbeddedJson String options,
        byte[] receipt,
        Integer version,
        @Size(max = 1000) List<@NotNull @Valid CartLineEntryRequest> lines,
        @Size(max = 1000) List<@NotNull Integer> tagIds)
        implements StrictBody<CartResponse> {
}
