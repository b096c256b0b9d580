package com.acme.dto;

/**
 * What a client sees of one cart line.
 */
public record CartLineResponse(
        Integer cartId,
        Integer lineNo,
        Integer quantity) {
}
