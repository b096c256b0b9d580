package com.acme.entity;

import com.acme.support.Lossless;
import java.io.Serializable;
import java.util.Objects;

/**
 * The key of CartLine.
 */
public class CartLineKey implements Serializable {

    private static final long serialVersionUID = 1L;

    @Lossless
    private Long customerId;
    private Integer lineNo;

    public CartLineKey() {
    }

    public CartLineKey(Long customerId, Integer lineNo) {
        this.customerId = customerId;
        this.lineNo = lineNo;
    }

    public Long getCustomerId() {
        return customerId;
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
        return Objects.equals(customerId, that.customerId)
                && Objects.equals(lineNo, that.lineNo);
    }

    @Override
    public int hashCode() {
        return Objects.hash(customerId, lineNo);
    }
}
