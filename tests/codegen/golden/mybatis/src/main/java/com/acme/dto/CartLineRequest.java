package com.acme.dto;

import com.acme.support.Lossless;
import com.acme.support.OnCreate;
import com.acme.support.StrictBody;
import jakarta.validation.constraints.Digits;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.math.BigDecimal;

/**
 * What a client sends to create or replace one cart line.
 */
public record CartLineRequest(
        @NotNull(groups = OnCreate.class) @Lossless Long customerId,
        @NotNull(groups = OnCreate.class) @Min(-32768) @Max(32767) @Lossless Integer lineNo,
        @NotNull @Digits(integer = 6, fraction = 2) BigDecimal price)
        implements StrictBody<CartLineResponse> {
}
