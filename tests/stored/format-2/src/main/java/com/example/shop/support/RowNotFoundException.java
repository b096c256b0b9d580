package com.example.shop.support;

import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ResponseStatus;

/**
 * No row has the key that was asked for.
 */
@ResponseStatus(HttpStatus.NOT_FOUND)
public class RowNotFoundException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public RowNotFoundException(String noun) {
        super("No " + noun + " has this key.");
    }
}
