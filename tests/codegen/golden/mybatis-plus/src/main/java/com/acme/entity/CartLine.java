package com.acme.entity;

import com.baomidou.mybatisplus.annotation.FieldStrategy;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableName;
import java.math.BigDecimal;
import lombok.Getter;
import lombok.Setter;

/**
 * A row of the table cart_line.
 */
@TableName(value = "cart_line", autoResultMap = true)
@Getter
@Setter
public class CartLine {

    @TableField(value = "customer_id", updateStrategy = FieldStrategy.NEVER)
    private Long customerId;

    @TableField(value = "id", updateStrategy = FieldStrategy.NEVER)
    private Integer idValue;

    @TableField("price")
    private BigDecimal price;
}
