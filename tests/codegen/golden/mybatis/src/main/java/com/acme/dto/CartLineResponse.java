package com.acme.dto;

import com.acme.support.Lossless;
import java.math.BigDecimal;

/**
 * What a client sees of one cart line.
 */
public record CartLineResponse(
        @Lossless Long customerId,
        Integer lineNo,
        BigDecimal price) {
}
