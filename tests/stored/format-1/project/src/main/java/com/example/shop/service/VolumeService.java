package com.example.shop.service;

import com.example.shop.dto.VolumeFilter;
import com.example.shop.dto.VolumeRequest;
import com.example.shop.dto.VolumeResponse;
import com.example.shop.support.PageQuery;
import com.example.shop.support.PageResult;
import com.example.shop.support.RowNotFoundException;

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
     */
    VolumeResponse update(Long id, VolumeRequest request);

    /**
     * Deletes a row.
     *
     * @throws RowNotFoundException if there is none
     */
    void delete(Long id);
}
