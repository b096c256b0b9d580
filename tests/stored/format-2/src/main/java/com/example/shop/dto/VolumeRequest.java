package com.example.shop.dto;

import com.example.shop.support.StrictBody;
import jakarta.validation.constraints.NotNull;

/**
 * What a client sends to create or replace one volume.
 */
public record VolumeRequest(
        @NotNull String title,
        Long version)
        implements StrictBody<VolumeResponse> {
}
