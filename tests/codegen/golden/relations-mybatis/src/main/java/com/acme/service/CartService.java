package com.acme.service;

import com.acme.dto.CartFilter;
import com.acme.dto.CartRequest;
import com.acme.dto.CartResponse;
import com.acme.support.ConflictException;
import com.acme.support.JsonMergePatch;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowNotFoundException;
import com.acme.support.StaleVersionException;

/**
 * What can be done with carts.
 */
public interface CartService {

    /** Returns one page of those that match the filter. */
    PageResult<CartResponse> list(CartFilter filter, PageQuery page);

    /**
     * Returns the one with this key.
     *
     * @throws RowNotFoundException if there is none
     */
    CartResponse get(Integer id);

    /** Inserts a row and returns it as stored. */
    CartResponse create(CartRequest request);

    /**
     * Replaces a row and returns it as stored.
     *
     * @throws RowNotFoundException if there is none
     * @throws StaleVersionException if it is no longer at the request's version
     */
    CartResponse update(Integer id, CartRequest request);

    /** Like an update, but changes only what the patch names. */
    CartResponse patch(Integer id, JsonMergePatch<CartRequest> changes);

    /**
     * Deletes a row.
     *
     * @throws RowNotFoundException if there is none
     * @throws ConflictException if it has lines
     */
    void delete(Integer id);
}
