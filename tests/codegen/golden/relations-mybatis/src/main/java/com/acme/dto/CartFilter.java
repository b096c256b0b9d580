package com.acme.dto;

import java.util.List;
import java.util.Set;

/**
 * Narrows a list of carts. All conditions that are set must hold; ranges include both ends.
 */
public record CartFilter(
        Set<Integer> id,
        List<String> owner,
        List<String> ownerContains,
        List<String> options,
        Boolean optionsIsNull,
        Boolean receiptIsNull,
        Set<Integer> version,
        Integer versionFrom,
        Integer versionTo,
        Set<Integer> tagId,
        String q) {
}
