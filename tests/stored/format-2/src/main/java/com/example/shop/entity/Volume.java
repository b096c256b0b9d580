package com.example.shop.entity;

/**
 * A row of the table book.
 */
public class Volume {

    private Long id;

    private String title;

    private Long version;

    public Long getId() {
        return id;
    }

    public void setId(Long id) {
        this.id = id;
    }

    public String getTitle() {
        return title;
    }

    public void setTitle(String title) {
        this.title = title;
    }

    public Long getVersion() {
        return version;
    }

    public void setVersion(Long version) {
        this.version = version;
    }

    public boolean isUntitled() {
        return title.isEmpty();
    }
}
