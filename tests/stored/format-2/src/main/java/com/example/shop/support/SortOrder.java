package com.example.shop.support;

/**
 * One property to sort by.
 */
public final class SortOrder {

    private final String property;
    private final boolean descending;

    public SortOrder(String property, boolean descending) {
        this.property = property;
        this.descending = descending;
    }

    public String getProperty() {
        return property;
    }

    public boolean isDescending() {
        return descending;
    }
}
