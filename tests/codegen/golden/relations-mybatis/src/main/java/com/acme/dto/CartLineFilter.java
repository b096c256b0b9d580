package com.acme.dto;

import java.util.Set;

/**
 * Narrows a list of cart lines. All conditions that are set must hold; ranges include both ends.
 */
public record CartLineFilter(
        Set<Integer> cartId,
        Set<Integer> lineNo,
        Set<Integer> quantity,
        Integer quantityFrom,
        Integer quantityTo) {
}
