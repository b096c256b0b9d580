package com.acme.entity;

import com.acme.support.Lossless;
import java.io.Serializable;
import lombok.AllArgsConstructor;
import lombok.EqualsAndHashCode;
import lombok.Getter;
import lombok.NoArgsConstructor;

/**
 * The key of CartLine.
 */
@Getter
@NoArgsConstructor
@AllArgsConstructor
@EqualsAndHashCode
public class CartLineKey implements Serializable {

    private static final long serialVersionUID = 1L;

    @Lossless
    private Long customerId;
    private Integer idValue;
}
