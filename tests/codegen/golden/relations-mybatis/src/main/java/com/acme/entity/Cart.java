package com.acme.entity;

import java.util.ArrayList;
import java.util.List;

/**
 * A row of the table cart.
 */
public class Cart {

    private Integer id;

    private String owner;

    private String options;

    private byte[] receipt;

    private Integer version;

    /** The service loads these for a change, and stores them. */
    private List<CartLine> lines = new ArrayList<>();

    /** The service loads these for a change, and stores them. */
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
