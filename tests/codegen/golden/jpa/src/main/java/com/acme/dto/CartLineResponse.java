package com.acme.dto;

import java.math.BigDecimal;

/**
 * What a client sees of one cart line.
 */
public record CartLineResponse(
        Long customerId,
        Integer lineNo,
        BigDecimal price) {
}
