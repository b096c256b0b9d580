package com.acme.entity;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;

/**
 * A row of the table cart_line.
 */
@Entity
@Table(name = "cart_line")
@IdClass(CartLineKey.class)
public class CartLine {

    @Id
    @Column(name = "cart_id")
    private Integer cartId;

    @Id
    @Column(name = "line_no")
    private Integer lineNo;

    @Column(name = "quantity")
    private Integer quantity;

    public Integer getCartId() {
        return cartId;
    }

    public void setCartId(Integer cartId) {
        this.cartId = cartId;
    }

    public Integer getLineNo() {
        return lineNo;
    }

    public void setLineNo(Integer lineNo) {
        this.lineNo = lineNo;
    }

    public Integer getQuantity() {
        return quantity;
    }

    public void setQuantity(Integer quantity) {
        this.quantity = quantity;
    }
}
