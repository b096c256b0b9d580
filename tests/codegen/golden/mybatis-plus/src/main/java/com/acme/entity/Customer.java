package com.acme.entity;

import com.acme.support.SqlTextTypeHandler;
import com.baomidou.mybatisplus.annotation.FieldStrategy;
import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import java.time.LocalDateTime;
import lombok.Getter;
import lombok.Setter;

/**
 * Someone who can order.
 *
 * <p>A row of the table customer.
 */
@TableName(value = "customer", autoResultMap = true)
@Getter
@Setter
public class Customer {

    @TableId(value = "id", type = IdType.AUTO)
    private Long id;

    /** Also the login. */
    @TableField("email")
    private String email;

    @TableField("password_hash")
    private String passwordHash;

    @TableField(value = "tier", typeHandler = SqlTextTypeHandler.class, insertStrategy = FieldStrategy.NOT_NULL)
    private CustomerTier tier;

    @TableField(value = "nickname", updateStrategy = FieldStrategy.ALWAYS)
    private String nickname;

    @TableField(value = "changed_at", insertStrategy = FieldStrategy.NEVER, updateStrategy = FieldStrategy.NEVER)
    private LocalDateTime changedAt;
}
