package com.acme.entity;

import com.baomidou.mybatisplus.annotation.FieldStrategy;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableName;
import lombok.Getter;
import lombok.Setter;

/**
 * A row of the table visit.
 */
@TableName(value = "visit", autoResultMap = true)
@Getter
@Setter
public class Visit {

    @TableField(value = "page", insertStrategy = FieldStrategy.ALWAYS)
    private String page;

    @TableField(value = "seconds", insertStrategy = FieldStrategy.NOT_NULL)
    private Integer seconds;
}
