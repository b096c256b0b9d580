package com.acme.dto;

import java.util.Set;

/**
 * Narrows a list of cart tags. All conditions that are set must hold; ranges include both ends.
 */
public record CartTagFilter(
        Set<Integer> cartId,
        Set<Integer> tagId) {
}
