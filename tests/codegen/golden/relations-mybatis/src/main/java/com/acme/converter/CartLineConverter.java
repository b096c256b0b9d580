package com.acme.converter;

import com.acme.dto.CartLineEntryRequest;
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
        entity.setCartId(request.cartId());
        entity.setLineNo(request.lineNo());
        entity.setQuantity(request.quantity());
        return entity;
    }

    /** Leaves the key as it is. */
    public void update(CartLineRequest request, CartLine entity) {
        entity.setQuantity(request.quantity());
    }

    public CartLineResponse toResponse(CartLine entity) {
        return new CartLineResponse(
                entity.getCartId(),
                entity.getLineNo(),
                entity.getQuantity());
    }

    /** Sets only what the patch names. */
    public void patch(JsonMergePatch<CartLineRequest> changes, CartLine entity) {
        changes.applyRequired("quantity", CartLineRequest::quantity, entity::setQuantity);
    }

    public CartLineRequest toRequest(CartLineEntryRequest entry, Integer cartId) {
        return new CartLineRequest(
                cartId,
                entry.lineNo(),
                entry.quantity());
    }
}
