package com.acme.entity;

import com.acme.support.SqlTextTypeHandler;
import com.baomidou.mybatisplus.annotation.FieldStrategy;
import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import java.util.ArrayList;
import java.util.List;

/**
 * A row of the table cart.
 */
@TableName(value = "cart", autoResultMap = true)
public class Cart {

    @TableId(value = "id", type = IdType.AUTO)
    private Integer id;

    @TableField("owner")
    private String owner;

    @TableField(value = "options", typeHandler = SqlTextTypeHandler.class, updateStrategy = FieldStrategy.ALWAYS)
    private String options;

    @TableField(value = "receipt", updateStrategy = FieldStrategy.ALWAYS)
    private byte[] receipt;

    @TableField(value = "version", update = "%s + 1", updateStrategy = FieldStrategy.ALWAYS)
    private Integer version;

    /** The service loads these for a change, and stores them. */
    @TableField(exist = false)
    private List<CartLine> lines = new ArrayList<>();

    /** The service loads these for a change, and stores them. */
    @TableField(exist = false)
    private List<CartTag> tagLinks = new ArrayList<>();

    public Integer getId() {
        return id;
    }

    public void setId(Integer id) {
        this.id = id;
    }

    public String getOwner() {
        return owner;
    }

    public void setOwner(String owner) {
        this.owner = owner;
    }

    public String getOptions() {
        return options;
    }

    public void setOptions(String options) {
        this.options = options;
    }

    public byte[] getReceipt() {
        return receipt;
    }

    public void setReceipt(byte[] receipt) {
        this.receipt = receipt;
    }

    public Integer getVersion() {
        return version;
    }

    public void setVersion(Integer version) {
        this.version = version;
    }

    public List<CartLine> getLines() {
        return lines;
    }

    public List<CartTag> getTagLinks() {
        return tagLinks;
    }
}
