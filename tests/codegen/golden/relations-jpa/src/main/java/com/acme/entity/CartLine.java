package com.acme.entity;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.PrePersist;
import jakarta.persistence.Table;
import org.hibernate.annotations.DynamicUpdate;

/**
 * A row of the table cart_line.
 */
@Entity
@Table(name = "cart_line")
@IdClass(CartLineKey.class)
@DynamicUpdate
public class CartLine {

    @Id
    @Column(name = "cart_id")
    private Integer cartId;

    @Id
    @Column(name = "line_no")
    private Integer lineNo;

    @Column(name = "quantity")
    private Integer quantity;

    @ManyToOne(fetch = FetchType.LAZY)
    @JoinColumn(name = "cart_id", insertable = false, updatable = false)
    private Cart cart;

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

    public Cart getCart() {
        return cart;
    }

    public void setCart(Cart cart) {
        this.cart = cart;
        setCartId(cart == null ? null : cart.getId());
    }

    /** A new Cart has its key only by now. */
    @PrePersist
    void takeKeyOfCart() {
        if (cart != null) {
            setCart(cart);
        }
    }
}
