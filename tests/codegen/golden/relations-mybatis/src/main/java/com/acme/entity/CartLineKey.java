package com.acme.entity;

import java.io.Serializable;
import java.util.Objects;

/**
 * The key of CartLine.
 */
public class CartLineKey implements Serializable {

    private static final long serialVersionUID = 1L;

    private Integer cartId;
    private Integer lineNo;

    public CartLineKey() {
    }

    public CartLineKey(Integer cartId, Integer lineNo) {
        this.cartId = cartId;
        this.lineNo = lineNo;
    }

    public Integer getCartId() {
        return cartId;
    }

    public Integer getLineNo() {
        return lineNo;
    }

    @Override
    public boolean equals(Object other) {
        if (other == null || getClass() != other.getClass()) {
            return false;
        }
        CartLineKey that = (CartLineKey) other;
        return Objects.equals(cartId, that.cartId)
                && Objects.equals(lineNo, that.lineNo);
    }

    @Override
    public int hashCode() {
        return Objects.hash(cartId, lineNo);
    }
}
