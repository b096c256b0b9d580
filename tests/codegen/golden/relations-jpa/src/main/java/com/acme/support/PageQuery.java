package com.acme.support;

import jakarta.validation.constraints.Min;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Sort;
import org.springframework.util.StringUtils;

/**
 * Which page a client asks for, and in which order: {@code page=0&size=20&sort=name,desc}.
 */
public class PageQuery {

    /** A larger size is cut down to this. */
    public static final int MAX_SIZE = 200;

    @Min(0)
    private int page;

    @Min(1)
    private int size = 20;

    private String sort;

    public int getPage() {
        return page;
    }

    public void setPage(int page) {
        this.page = page;
    }

    public int getSize() {
        return size;
    }

    public void setSize(int size) {
        this.size = Math.min(size, MAX_SIZE);
    }

    public String getSort() {
        return sort;
    }

    public void setSort(String sort) {
        this.sort = sort;
    }

    /** How many rows come before this page. */
    public long offset() {
        return (long) page * size;
    }

    /**
     * Returns the order asked for, followed by the tie-breakers, which keep pages from overlapping.
     *
     * @throws InvalidValueException if a property is not among the sortable ones
     */
    public List<SortOrder> orders(Collection<String> sortable, String... tieBreakers) {
        Map<String, SortOrder> orders = new LinkedHashMap<>();
        String[] words = StringUtils.tokenizeToStringArray(sort, ",");
        int next = 0;
        while (next < words.length) {
            String property = words[next++];
            if (!sortable.contains(property)) {
                throw new InvalidValueException("sort", "cannot be by " + property);
            }
            boolean descending = false;
            if (next < words.length && isDirection(words[next])) {
                descending = "desc".equalsIgnoreCase(words[next++]);
            }
            orders.putIfAbsent(property, new SortOrder(property, descending));
        }
        for (String property : tieBreakers) {
            orders.putIfAbsent(property, new SortOrder(property, false));
        }
        return new ArrayList<>(orders.values());
    }

    public Pageable pageable(List<SortOrder> orders) {
        List<Sort.Order> sorted = new ArrayList<>();
        orders.forEach(
                each -> sorted.add(
                        each.isDescending() ? Sort.Order.desc(each.getProperty()) : Sort.Order.asc(
                                each.getProperty())));
        // JPA takes no larger offset.
        return PageRequest.of(Math.min(page, Integer.MAX_VALUE / size - 1), size, Sort.by(sorted));
    }

    private static boolean isDirection(String word) {
        return "asc".equalsIgnoreCase(word) || "desc".equalsIgnoreCase(word);
    }
}
