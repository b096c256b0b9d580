package com.acme.converter;

import com.acme.dto.CartLineRequest;
import com.acme.dto.CartLineResponse;
import com.acme.entity.CartLine;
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
}
