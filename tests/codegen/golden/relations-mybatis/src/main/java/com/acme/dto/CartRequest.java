package com.acme.dto;

import com.acme.support.EmbeddedJson;
import com.acme.support.Lossless;
import com.acme.support.OnCreate;
import com.acme.support.RowReference;
import com.acme.support.StrictBody;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Null;
import jakarta.validation.constraints.Size;
import java.util.List;

/**
 * What a client sends to create or replace one cart.
 */
public record CartRequest(
        @Null(groups = OnCreate.class) Integer id,
        @NotBlank @Size(min = 1, max = 80) String owner,
        @EmbeddedJson String options,
        byte[] receipt,
        @Null(groups = OnCreate.class) @Lossless Integer version,
        List<@NotNull @Valid CartLineEntryRequest> lines,
        @Lossless.Each List<@NotNull Integer> tagIds,
        List<RowReference<Integer>> tags)
        implements StrictBody<CartResponse> {
}
