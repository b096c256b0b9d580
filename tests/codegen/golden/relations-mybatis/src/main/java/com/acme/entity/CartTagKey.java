package com.acme.entity;

import java.io.Serializable;
import java.util.Objects;

/**
 * The key of CartTag.
 */
public class CartTagKey implements Serializable {

    private static final long serialVersionUID = 1L;

    private Integer cartId;
    private Integer tagId;

    public CartTagKey() {
    }

    public CartTagKey(Integer cartId, Integer tagId) {
        this.cartId = cartId;
        this.tagId = tagId;
    }

    public Integer getCartId() {
        return cartId;
    }

    public Integer getTagId() {
        return tagId;
    }

    @Override
    public boolean equals(Object other) {
        if (other == null || getClass() != other.getClass()) {
            return false;
        }
        CartTagKey that = (CartTagKey) other;
        return Objects.equals(cartId, that.cartId)
                && Objects.equals(tagId, that.tagId);
    }

    @Override
    public int hashCode() {
        return Objects.hash(cartId, tagId);
    }
}
