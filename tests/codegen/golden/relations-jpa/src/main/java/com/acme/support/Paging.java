package com.acme.support;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;

/**
 * Reads one page from a repository.
 */
public final class Paging {

    private Paging() {
    }

    public static <E, T> PageResult<T> find(
            JpaSpecificationExecutor<E> repository,
            Specification<E> matching,
            List<SortOrder> orders,
            PageQuery page,
            Function<E, T> convert) {
        // JPA takes no larger offset.
        if (page.offset() > Integer.MAX_VALUE) {
            return PageResult.of(Collections.emptyList(), repository.count(matching), page, convert);
        }
        List<Sort.Order> sort = new ArrayList<>();
        for (SortOrder order : orders) {
            Sort.Direction direction = order.isDescending() ? Sort.Direction.DESC : Sort.Direction.ASC;
            sort.add(new Sort.Order(direction, order.getProperty()));
        }
        Page<E> rows = repository.findAll(matching, PageRequest.of(page.getPage(), page.getSize(), Sort.by(sort)));
        return PageResult.of(rows.getContent(), rows.getTotalElements(), page, convert);
    }
}
