package com.acme.converter;

import com.acme.dto.CartTagRequest;
import com.acme.dto.CartTagResponse;
import com.acme.entity.CartTag;
import org.springframework.stereotype.Component;

/**
 * Converts between CartTag and its DTOs.
 */
@Component
public class CartTagConverter {

    public CartTag toEntity(CartTagRequest request) {
        CartTag entity = new CartTag();
        entity.setCartId(request.cartId());
        entity.setTagId(request.tagId());
        return entity;
    }

    public CartTagResponse toResponse(CartTag entity) {
        return new CartTagResponse(
                entity.getCartId(),
                entity.getTagId());
    }
}
