package com.acme.converter;

import com.acme.dto.CartLineRequest;
import com.acme.dto.CartLineResponse;
import com.acme.entity.CartLine;
import com.acme.support.JsonMergePatch;
import org.mapstruct.Mapper;
import org.mapstruct.Mapping;
import org.mapstruct.MappingTarget;
import org.mapstruct.ReportingPolicy;

/**
 * Converts between CartLine and its DTOs.
 */
@Mapper(componentModel = "spring", unmappedTargetPolicy = ReportingPolicy.IGNORE)
public interface CartLineConverter {

    @Mapping(target = "idValue", source = "id")
    CartLine toEntity(CartLineRequest request);

    /** Leaves the key as it is. */
    @Mapping(target = "customerId", ignore = true)
    @Mapping(target = "idValue", ignore = true)
    void update(CartLineRequest request, @MappingTarget CartLine entity);

    @Mapping(target = "id", source = "idValue")
    CartLineResponse toResponse(CartLine entity);

    /** Sets only what the patch names. */
    default void patch(JsonMergePatch<CartLineRequest> changes, CartLine entity) {
        changes.applyRequired("price", CartLineRequest::price, entity::setPrice);
    }
}
