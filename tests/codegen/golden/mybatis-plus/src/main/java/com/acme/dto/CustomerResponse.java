package com.acme.dto;

import com.acme.entity.CustomerTier;
import com.fasterxml.jackson.annotation.JsonFormat;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.LocalDateTime;

/**
 * What a client sees of one customer.
 *
 * @param email Also the login.
 */
public record CustomerResponse(
        @JsonFormat(shape = JsonFormat.Shape.STRING) @Schema(type = "string") Long id,
        @Schema(description = "Also the login.") String email,
        CustomerTier tier,
        String nickname,
        LocalDateTime changedAt) {
}
