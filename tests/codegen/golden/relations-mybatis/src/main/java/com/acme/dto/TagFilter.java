package com.acme.dto;

import java.util.List;
import java.util.Set;

/**
 * Narrows a list of tags. All conditions that are set must hold; ranges include both ends.
 */
public record TagFilter(
        Set<Integer> id,
        List<String> name,
        List<String> nameContains,
        Set<Integer> parentId,
        Boolean parentIdIsNull,
        String q) {
}
