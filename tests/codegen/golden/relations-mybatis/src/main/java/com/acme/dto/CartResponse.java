package com.acme.dto;

import com.acme.support.EmbeddedJson;
import com.acme.support.RowReference;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;

/**
 * What a client sees of one cart.
 */
public record CartResponse(
        Integer id,
        String owner,
        @EmbeddedJson String options,
        @JsonInclude(JsonInclude.Include.NON_NULL) byte[] receipt,
        Integer version,
        @JsonInclude(JsonInclude.Include.NON_NULL) List<CartLineResponse> lines,
        @JsonInclude(JsonInclude.Include.NON_NULL) List<RowReference<Integer>> tags) {
}
