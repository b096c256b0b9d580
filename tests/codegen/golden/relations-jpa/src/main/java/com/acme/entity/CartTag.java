package com.acme.entity;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;

/**
 * A row of the table cart_tag.
 */
@Entity
@Table(name = "cart_tag")
@IdClass(CartTagKey.class)
public class CartTag {

    @Id
    @Column(name = "cart_id")
    private Integer cartId;

    @Id
    @Column(name = "tag_id")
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
