package com.acme.service;

import com.acme.dto.CartTagFilter;
import com.acme.dto.CartTagRequest;
import com.acme.dto.CartTagResponse;
import com.acme.entity.CartTagKey;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowNotFoundException;
import com.acme.support.RowReference;
import java.util.List;

/**
 * What can be done with cart tags.
 */
public interface CartTagService {

    /** Returns one page of those that match the filter. */
    PageResult<CartTagResponse> list(CartTagFilter filter, PageQuery page);

    /**
     * Returns the one with this key.
     *
     * @throws RowNotFoundException if there is none
     */
    CartTagResponse get(CartTagKey id);

    /** Inserts a row and returns it as stored. */
    CartTagResponse create(CartTagRequest request);

    /**
     * Deletes a row.
     *
     * @throws RowNotFoundException if there is none
     */
    void delete(CartTagKey id);

    List<RowReference<Integer>> findTagsOfCart(Integer cartId);

    /** Adds and deletes cart tags until the cart has just these. */
    void replaceTagsOfCart(Integer cartId, List<Integer> entries);

    void deleteTagsOfCart(Integer cartId);
}
