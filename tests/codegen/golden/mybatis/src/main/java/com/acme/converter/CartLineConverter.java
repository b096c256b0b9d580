package com.acme.converter;

import com.acme.dto.CartLineRequest;
import com.acme.dto.CartLineResponse;
import com.acme.entity.CartLine;
import com.acme.support.JsonMergePatch;
import org.springframework.stereotype.Component;

/**
 * Converts between CartLine and its DTOs.
 */
@Component
public class CartLineConverter {

    public CartLine toEntity(CartLineRequest request) {
        CartLine entity = new CartLine();
        entity.setCustomerId(request.customerId());
        entity.setLineNo(request.lineNo());
        entity.setPrice(request.price());
        return entity;
    }

    /** Leaves the key as it is. */
    public void update(CartLineRequest request, CartLine entity) {
        entity.setPrice(request.price());
    }

    public CartLineResponse toResponse(CartLine entity) {
        return new CartLineResponse(
                entity.getCustomerId(),
                entity.getLineNo(),
                entity.getPrice());
    }

    /** Sets only what the patch names. */
    public void patch(JsonMergePatch<CartLineRequest> changes, CartLine entity) {
        changes.applyRequired("price", CartLineRequest::price, entity::setPrice);
    }
}
