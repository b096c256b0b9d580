package com.example.shop.admin.domain;

/** Stored. */
public class Contract {
    private Long id;
    private String title;
    private Integer pages;

    public Long getId() { return id; }
    public void setId(Long id) { this.id = id; }
    public String getTitle() { return title; }
    public void setTitle(String title) { this.title = title; }
    public Integer getPages() { return pages; }
    public void setPages(Integer pages) { this.pages = pages; }

    public boolean isUntitled() { return title == null; }
}
