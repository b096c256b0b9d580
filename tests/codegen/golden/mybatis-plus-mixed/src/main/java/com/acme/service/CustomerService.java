package com.acme.service;

import com.acme.dto.CustomerFilter;
import com.acme.dto.CustomerRequest;
import com.acme.dto.CustomerResponse;
import com.acme.support.JsonMergePatch;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowNotFoundException;

/**
 * What can be done with customers.
 */
public interface CustomerService {

    /** Returns one page of those that match the filter. */
    PageResult<CustomerResponse> list(CustomerFilter filter, PageQuery page);

    /**
     * Returns the one with this key.
     *
     * @throws RowNotFoundException if there is none
     */
    CustomerResponse get(Long id);

    /** Inserts a row and returns it as stored. */
    CustomerResponse create(CustomerRequest request);

    /**
     * Replaces a row and returns it as stored.
     *
     * @throws RowNotFoundException if there is none
     */
    CustomerResponse update(Long id, CustomerRequest request);

    /** Like an update, but changes only what the patch names. */
    CustomerResponse patch(Long id, JsonMergePatch<CustomerRequest> changes);

    /**
     * Marks a row as deleted.
     *
     * @throws RowNotFoundException if there is none
     */
    void delete(Long id);
}
