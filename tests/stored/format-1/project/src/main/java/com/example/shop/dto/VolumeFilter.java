package com.example.shop.dto;

/**
 * Narrows a list of volumes. All conditions that are set must hold; ranges include both ends.
 */
public record VolumeFilter(
        Long id,
        String heading,
        String headingContains,
        Long shelf,
        Long shelfFrom,
        Long shelfTo,
        String addedAt,
        String addedAtContains) {
}
