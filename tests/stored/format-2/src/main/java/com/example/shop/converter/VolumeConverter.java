package com.example.shop.converter;

import com.example.shop.dto.VolumeRequest;
import com.example.shop.dto.VolumeResponse;
import com.example.shop.entity.Volume;
import com.example.shop.support.JsonMergePatch;
import org.springframework.stereotype.Component;

/**
 * Converts between Volume and its DTOs.
 */
@Component
public class VolumeConverter {

    public Volume toEntity(VolumeRequest request) {
        Volume entity = new Volume();
        entity.setTitle(request.title());
        return entity;
    }

    /** Leaves the key as it is. */
    public void update(VolumeRequest request, Volume entity) {
        entity.setTitle(request.title());
    }

    public VolumeResponse toResponse(Volume entity) {
        return new VolumeResponse(
                entity.getId(),
                entity.getTitle(),
                entity.getVersion());
    }

    /** Sets only what the patch names. */
    public void patch(JsonMergePatch<VolumeRequest> changes, Volume entity) {
        changes.applyRequired("title", VolumeRequest::title, entity::setTitle);
    }
}
