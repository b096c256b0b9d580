package com.example.shop.converter;

import com.example.shop.dto.VolumeRequest;
import com.example.shop.dto.VolumeResponse;
import com.example.shop.entity.Volume;
import org.springframework.stereotype.Component;

/**
 * Converts between Volume and its DTOs.
 */
@Component
public class VolumeConverter {

    public Volume toEntity(VolumeRequest request) {
        Volume entity = new Volume();
        entity.setHeading(request.heading());
        entity.setShelf(request.shelf());
        return entity;
    }

    /** Leaves the key as it is. */
    public void update(VolumeRequest request, Volume entity) {
        entity.setHeading(request.heading());
        entity.setShelf(request.shelf());
    }

    public VolumeResponse toResponse(Volume entity) {
        return new VolumeResponse(
                entity.getId(),
                entity.getHeading(),
                entity.getShelf(),
                entity.getAddedAt());
    }
}
