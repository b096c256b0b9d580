package com.acme.dto;

/**
 * What a client sees of one cart tag.
 */
public record CartTagResponse(
        Integer cartId,
        Integer tagId) {
}
