package com.acme.entity;

import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableName;

/**
 * A row of the table cart_tag.
 */
@TableName(value = "cart_tag", autoResultMap = true)
public class CartTag {

    @TableField("cart_id")
    private Integer cartId;

    @TableField("tag_id")
    private Integer tagId;

    /** Has only its key and label. The queries that join it set it. */
    @TableField(exist = false)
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
