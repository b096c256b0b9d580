package com.example.shop.support;

import java.util.List;
import java.util.function.Function;

/**
 * One page of a list.
 */
public record PageResult<T>(List<T> content, int page, int size, long totalElements, long totalPages) {

    public static <E, T> PageResult<T> of(List<E> rows, long total, PageQuery page, Function<E, T> convert) {
        List<T> content = rows.stream().map(convert).toList();
        long pages = (total + page.getSize() - 1) / page.getSize();
        return new PageResult<>(content, page.getPage(), page.getSize(), total, pages);
    }
}
