package com.acme.entity;

/**
 * A row of the table tag.
 */
public class Tag {

    private Integer id;

    private String name;

    private Integer parentId;

    /** Has only its key and label. The queries that join it set it. */
    private Tag parent;

    public Integer getId() {
        return id;
    }

    public void setId(Integer id) {
        this.id = id;
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public Integer getParentId() {
        return parentId;
    }

    public void setParentId(Integer parentId) {
        this.parentId = parentId;
    }

    public Tag getParent() {
        return parent;
    }

    public void setParent(Tag parent) {
        this.parent = parent;
    }
}
