package com.example.shop.entity;

/**
 * A row of the table lib_book.
 */
public class Volume {

    private Long id;

    private String heading;

    private Long shelf;

    private String addedAt;

    public Long getId() {
        return id;
    }

    public void setId(Long id) {
        this.id = id;
    }

    public String getHeading() {
        return heading;
    }

    public void setHeading(String heading) {
        this.heading = heading;
    }

    public Long getShelf() {
        return shelf;
    }

    public void setShelf(Long shelf) {
        this.shelf = shelf;
    }

    public String getAddedAt() {
        return addedAt;
    }

    public void setAddedAt(String addedAt) {
        this.addedAt = addedAt;
    }

    public boolean isUntitled() {
        return heading.isEmpty();
    }
}
