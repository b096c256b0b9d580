package com.example.shop.dto;

import jakarta.validation.constraints.NotNull;

/**
 * What a client sends to create or replace one volume.
 */
public record VolumeRequest(
        @NotNull String heading,
        Long shelf) {
}
