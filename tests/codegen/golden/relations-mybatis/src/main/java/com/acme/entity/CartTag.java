package com.acme.entity;

/**
 * A row of the table cart_tag.
 */
public class CartTag {

    private Integer cartId;

    private Integer tagId;

    /** Has only its key and label. The queries that join it set it. */
    private Tag tag;

    public Integer getCartId() {
        return cartId;
    }

    public void setCartId(Integer cartId) {
        this.cartId = cartId;
    }

    public Integer getTagId() {
        return tagId;
    }

    public void setTagId(Integer tagId) {
        this.tagId = tagId;
    }

    public Tag getTag() {
        return tag;
    }

    public void setTag(Tag tag) {
        this.tag = tag;
    }
}
