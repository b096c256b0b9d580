package com.example.shop.dto;

/**
 * What a client sees of one volume.
 */
public record VolumeResponse(
        Long id,
        String title,
        Long version) {
}
