package com.example.shop.service;

import com.example.shop.dto.VolumeFilter;
import com.example.shop.dto.VolumeRequest;
import com.example.shop.dto.VolumeResponse;
import com.example.shop.support.JsonMergePatch;
import com.example.shop.support.PageQuery;
import com.example.shop.support.PageResult;
import com.example.shop.support.RowNotFoundException;
import com.example.shop.support.StaleVersionException;

/**
 * What can be done with volumes.
 */
public interface VolumeService {

    /** Returns one page of those that match the filter. */
    PageResult<VolumeResponse> list(VolumeFilter filter, PageQuery page);

    /**
     * Returns the one with this key.
     *
     * @throws RowNotFoundException if there is none
     */
    VolumeResponse get(Long id);

    /** Inserts a row and returns it as stored. */
    VolumeResponse create(VolumeRequest request);

    /**
     * Replaces a row and returns it as stored.
     *
     * @throws RowNotFoundException if there is none
     * @throws StaleVersionException if it is no longer at the request's version
     */
    VolumeResponse update(Long id, VolumeRequest request);

    /** Like an update, but changes only what the patch names. */
    VolumeResponse patch(Long id, JsonMergePatch<VolumeRequest> changes);

    /**
     * Deletes a row.
     *
     * @throws RowNotFoundException if there is none
     */
    void delete(Long id);
}
