package com.acme.entity;

import com.baomidou.mybatisplus.annotation.FieldStrategy;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableName;

/**
 * A row of the table cart_line.
 */
@TableName(value = "cart_line", autoResultMap = true)
public class CartLine {

    @TableField(value = "cart_id", updateStrategy = FieldStrategy.NEVER)
    private Integer cartId;

    @TableField(value = "line_no", updateStrategy = FieldStrategy.NEVER)
    private Integer lineNo;

    @TableField("quantity")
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
