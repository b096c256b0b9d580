package com.example.shop.entity;

/**
 * A row of the table lib_tag.
 */
public class Tag {

    private String label;

    private String note;

    public String getLabel() {
        return label;
    }

    public void setLabel(String label) {
        this.label = label;
    }

    public String getNote() {
        return note;
    }

    public void setNote(String note) {
        this.note = note;
    }
}
