package com.acme.support;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One page of a list.
 */
public final class PageResult<T> {

    private final List<T> content;
    private final int page;
    private final int size;
    private final long totalElements;
    private final long totalPages;

    public PageResult(List<T> content, int page, int size, long totalElements, long totalPages) {
        this.content = content;
        this.page = page;
        this.size = size;
        this.totalElements = totalElements;
        this.totalPages = totalPages;
    }

    public static <E, T> PageResult<T> of(List<E> rows, long total, PageQuery page, Function<E, T> convert) {
        List<T> content = rows.stream().map(convert).collect(Collectors.toList());
        long pages = (total + page.getSize() - 1) / page.getSize();
        return new PageResult<>(content, page.getPage(), page.getSize(), total, pages);
    }

    public List<T> getContent() {
        return content;
    }

    public int getPage() {
        return page;
    }

    public int getSize() {
        return size;
    }

    public long getTotalElements() {
        return totalElements;
    }

    public long getTotalPages() {
        return totalPages;
    }
}
