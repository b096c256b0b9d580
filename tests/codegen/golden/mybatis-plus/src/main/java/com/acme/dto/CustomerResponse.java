package com.acme.dto;

import com.acme.entity.CustomerTier;
import com.fasterxml.jackson.annotation.JsonFormat;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import java.time.LocalDateTime;

/**
 * What a client sees of one customer.
 *
 * @param email Also the login.
 */
public record CustomerResponse(
        @NotNull
        @JsonFormat(shape = JsonFormat.Shape.STRING)
        @Schema(type = "string")
        Long id,
        @NotNull @Schema(description = "Also the login.") String email,
        @NotNull CustomerTier tier,
        String nickname,
        @NotNull LocalDateTime changedAt) {
}
