package com.acme.dto;

import com.fasterxml.jackson.annotation.JsonFormat;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;

/**
 * What a client sees of one cart line.
 */
public record CartLineResponse(
        @JsonFormat(shape = JsonFormat.Shape.STRING) @Schema(type = "string") Long customerId,
        Integer id,
        BigDecimal price) {
}
