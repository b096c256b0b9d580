package com.acme.entity;

import com.acme.support.SqlTextTypeHandler;
import com.baomidou.mybatisplus.annotation.FieldStrategy;
import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableLogic;
import com.baomidou.mybatisplus.annotation.TableName;
import java.time.LocalDateTime;
import lombok.Getter;
import lombok.Setter;

/**
 * A row of the table customer.
 */
@TableName(value = "customer", autoResultMap = true)
@Getter
@Setter
public class Customer {

    @TableId(value = "id", type = IdType.INPUT)
    private Long id;

    @TableField("email")
    private String email;

    @TableField("password_hash")
    private String passwordHash;

    @TableField(value = "joined_at", typeHandler = SqlTextTypeHandler.class, insertStrategy = FieldStrategy.NOT_NULL)
    private LocalDateTime joinedAt;

    @TableField("deleted")
    @TableLogic(value = "0", delval = "1")
    private Boolean deleted;
}
