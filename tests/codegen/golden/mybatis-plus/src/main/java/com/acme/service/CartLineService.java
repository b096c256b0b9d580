package com.acme.service;

import com.acme.dto.CartLineFilter;
import com.acme.dto.CartLineRequest;
import com.acme.dto.CartLineResponse;
import com.acme.entity.CartLineKey;
import com.acme.support.JsonMergePatch;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowNotFoundException;

/**
 * What can be done with cart lines.
 */
public interface CartLineService {

    /** Returns one page of those that match the filter. */
    PageResult<CartLineResponse> list(CartLineFilter filter, PageQuery page);

    /**
     * Returns the one with this key.
     *
     * @throws RowNotFoundException if there is none
     */
    CartLineResponse get(CartLineKey id);

    /** Inserts a row and returns it as stored. */
    CartLineResponse create(CartLineRequest request);

    /**
     * Replaces a row and returns it as stored.
     *
     * @throws RowNotFoundException if there is none
     */
    CartLineResponse update(CartLineKey id, CartLineRequest request);

    /** Like an update, but changes only what the patch names. */
    CartLineResponse patch(CartLineKey id, JsonMergePatch<CartLineRequest> changes);

    /**
     * Deletes a row.
     *
     * @throws RowNotFoundException if there is none
     */
    void delete(CartLineKey id);
}
