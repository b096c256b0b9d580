package com.acme.service;

import com.acme.dto.VisitFilter;
import com.acme.dto.VisitRequest;
import com.acme.dto.VisitResponse;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;

/**
 * What can be done with visits.
 */
public interface VisitService {

    /** Returns one page of those that match the filter. */
    PageResult<VisitResponse> list(VisitFilter filter, PageQuery page);

    /** Inserts a row and returns it as stored. */
    VisitResponse create(VisitRequest request);
}
