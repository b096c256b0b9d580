package com.acme.entity;

/**
 * A row of the table cart_tag.
 */
public class CartTag {

    private Integer cartId;

    private Integer tagId;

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
}
