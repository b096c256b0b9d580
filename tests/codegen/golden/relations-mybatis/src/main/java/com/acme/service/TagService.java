package com.acme.service;

import com.acme.dto.TagFilter;
import com.acme.dto.TagRequest;
import com.acme.dto.TagResponse;
import com.acme.support.JsonMergePatch;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowNotFoundException;
import java.util.List;

/**
 * What can be done with tags.
 */
public interface TagService {

    /** Returns one page of those that match the filter. */
    PageResult<TagResponse> list(TagFilter filter, PageQuery page);

    /** Returns the roots, each with its descendants. */
    List<TagResponse> tree(TagFilter filter);

    /**
     * Returns the one with this key.
     *
     * @throws RowNotFoundException if there is none
     */
    TagResponse get(Integer id);

    /** Inserts a row and returns it as stored. */
    TagResponse create(TagRequest request);

    /**
     * Replaces a row and returns it as stored.
     *
     * @throws RowNotFoundException if there is none
     */
    TagResponse update(Integer id, TagRequest request);

    /** Like an update, but changes only what the patch names. */
    TagResponse patch(Integer id, JsonMergePatch<TagRequest> changes);

    /**
     * Deletes a row.
     *
     * @throws RowNotFoundException if there is none
     */
    void delete(Integer id);
}
