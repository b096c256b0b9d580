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

    /** A secret, a large value, or a NOT NULL column with a default is kept if the request has none. */
    public void update(CartRequest request, Cart entity) {
        entity.setOwner(request.owner());
        entity.setOptions(request.options());
        if (request.receipt() != null) {
            entity.setReceipt(request.receipt());
        }
    }

    /** The request that a PUT would need in order to do the same. */
    public CartRequest merge(JsonMergePatch<CartRequest> changes, Cart entity) {
        return new CartRequest(
                null,
                changes.required("owner", CartRequest::owner, entity.getOwner()),
                changes.or(
                        "options", sent -> EmbeddedJson.Text.merge(entity.getOptions(), sent.options()),
                        entity.getOptions()),
                changes.orClear("receipt", CartRequest::receipt, entity::setReceipt),
                changes.or("version", CartRequest::version, entity.getVersion()),
                changes.list("lines", CartRequest::lines),
                changes.list("tagIds", CartRequest::tagIds),
                changes.getValues().tags());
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
}
