package com.example.shop.entity;

/**
 * A row of the table Tag.
 */
public class Tag {

    private String label;

    public String getLabel() {
        return label;
    }

    public void setLabel(String label) {
        this.label = label;
    }
}
