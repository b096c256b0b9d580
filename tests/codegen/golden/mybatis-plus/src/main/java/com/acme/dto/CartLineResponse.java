package com.acme.dto;

import com.fasterxml.jackson.annotation.JsonFormat;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import java.math.BigDecimal;

/**
 * What a client sees of one cart line.
 */
public record CartLineResponse(
        @NotNull
        @JsonFormat(shape = JsonFormat.Shape.STRING)
        @Schema(type = "string")
        Long customerId,
        @NotNull Integer id,
        @NotNull BigDecimal price) {
}
