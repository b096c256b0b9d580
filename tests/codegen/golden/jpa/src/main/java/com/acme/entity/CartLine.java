package com.acme.entity;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.math.BigDecimal;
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
    @Column(name = "customer_id")
    private Long customerId;

    @Id
    @Column(name = "line_no", columnDefinition = "int2")
    private Integer lineNo;

    @Column(name = "price")
    private BigDecimal price;

    public Long getCustomerId() {
        return customerId;
    }

    public void setCustomerId(Long customerId) {
        this.customerId = customerId;
    }

    public Integer getLineNo() {
        return lineNo;
    }

    public void setLineNo(Integer lineNo) {
        this.lineNo = lineNo;
    }

    public BigDecimal getPrice() {
        return price;
    }

    public void setPrice(BigDecimal price) {
        this.price = price;
    }
}
