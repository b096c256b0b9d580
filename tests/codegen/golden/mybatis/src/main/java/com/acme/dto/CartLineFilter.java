package com.acme.dto;

import java.math.BigDecimal;

/**
 * Narrows a list of cart lines. All conditions that are set must hold; ranges include both ends.
 */
public record CartLineFilter(
        Long customerId,
        Integer lineNo,
        BigDecimal price,
        BigDecimal priceFrom,
        BigDecimal priceTo) {
}
