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

    @Mapping(target = "customerId", ignore = true)
    @Mapping(target = "idValue", ignore = true)
    void update(CartLineRequest request, @MappingTarget CartLine entity);

    /** The request that a PUT would need in order to do the same. */
    default CartLineRequest merge(JsonMergePatch<CartLineRequest> changes, CartLine entity) {
        return new CartLineRequest(
                null,
                null,
                changes.required("price", CartLineRequest::price, entity.getPrice()));
    }

    @Mapping(target = "id", source = "idValue")
    CartLineResponse toResponse(CartLine entity);
}
