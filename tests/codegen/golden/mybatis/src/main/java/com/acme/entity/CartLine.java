package com.acme.entity;

import java.math.BigDecimal;

/**
 * A row of the table cart_line.
 */
public class CartLine {

    private Long customerId;

    private Integer lineNo;

    private BigDecimal price;

    public Long getCustomerId() {
        return customerId;
    }

    public void setCustomerId(Long customerId) {
        this.customerId = customerId;
    }

    public Integer getLineNo() {
        return lineNo;
    }

    public void setLineNo(Integer lineNo) {
        this.lineNo = lineNo;
    }

    public BigDecimal getPrice() {
        return price;
    }

    public void setPrice(BigDecimal price) {
        this.price = price;
    }
}
