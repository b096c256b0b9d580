package com.acme.converter;

import com.acme.dto.CartLineResponse;
import com.acme.dto.CartRequest;
import com.acme.dto.CartResponse;
import com.acme.entity.Cart;
import com.acme.support.EmbeddedJson;
import com.acme.support.JsonMergePatch;
import com.acme.support.RowReference;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Converts between Cart and its DTOs.
 */
@Component
public class CartConverter {

    public Cart toEntity(CartRequest request) {
        Cart entity = new Cart();
        entity.setOwner(request.owner());
        entity.setOptions(request.options());
        entity.setReceipt(request.receipt());
        return entity;
    }

    /** Leaves the key as it is. */
    public void update(CartRequest request, Cart entity) {
        entity.setOwner(request.owner());
        entity.setOptions(request.options());
        entity.setReceipt(request.receipt());
    }

    public CartResponse toResponse(Cart entity, List<CartLineResponse> lines, List<RowReference<Integer>> tags) {
        return new CartResponse(
                entity.getId(),
                entity.getOwner(),
                entity.getOptions(),
                entity.getReceipt(),
                entity.getVersion(),
                lines,
                tags);
    }

    /** Sets only what the patch names. */
    public void patch(JsonMergePatch<CartRequest> changes, Cart entity) {
        changes.applyRequired("owner", CartRequest::owner, entity::setOwner);
        changes.apply(
                "options",
                CartRequest::options,
                json -> entity.setOptions(EmbeddedJson.Text.merge(entity.getOptions(), json)));
        changes.apply("receipt", CartRequest::receipt, entity::setReceipt);
    }
}
