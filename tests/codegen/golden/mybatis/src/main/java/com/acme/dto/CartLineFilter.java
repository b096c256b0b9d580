package com.acme.dto;

import java.math.BigDecimal;
import java.util.Set;

/**
 * Narrows a list of cart lines. All conditions that are set must hold; ranges include both ends.
 */
public record CartLineFilter(
        Set<Long> customerId,
        Set<Integer> lineNo,
        Set<BigDecimal> price,
        BigDecimal priceFrom,
        BigDecimal priceTo) {
}
