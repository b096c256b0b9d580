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

    public void update(CartLineRequest request, CartLine entity) {
        entity.setPrice(request.price());
    }

    /** The request that a PUT would need in order to do the same. */
    public CartLineRequest merge(JsonMergePatch<CartLineRequest> changes, CartLine entity) {
        return new CartLineRequest(
                null,
                null,
                changes.required("price", CartLineRequest::price, entity.getPrice()));
    }

    public CartLineResponse toResponse(CartLine entity) {
        return new CartLineResponse(
                entity.getCustomerId(),
                entity.getLineNo(),
                entity.getPrice());
    }
}
