package com.acme.converter;

import com.acme.dto.CartLineEntryRequest;
import com.acme.dto.CartLineResponse;
import com.acme.entity.CartLine;
import org.springframework.stereotype.Component;

/**
 * Converts between CartLine and its DTOs.
 */
@Component
public class CartLineConverter {

    public void update(CartLineEntryRequest request, CartLine entity) {
        entity.setQuantity(request.quantity());
    }

    public CartLineResponse toResponse(CartLine entity) {
        return new CartLineResponse(
                entity.getCartId(),
                entity.getLineNo(),
                entity.getQuantity());
    }
}
