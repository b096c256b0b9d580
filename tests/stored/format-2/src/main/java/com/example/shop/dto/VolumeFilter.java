package com.example.shop.dto;

import java.util.List;
import java.util.Set;

/**
 * Narrows a list of volumes. All conditions that are set must hold; ranges include both ends.
 */
// Reviewed.
public record VolumeFilter(
        Set<Long> id,
        List<String> title,
        List<String> titleContains,
        Set<Long> version,
        Long versionFrom,
        Long versionTo,
        String q) {
}
