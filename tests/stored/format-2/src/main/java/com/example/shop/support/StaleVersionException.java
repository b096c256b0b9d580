package com.example.shop.support;

import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ResponseStatus;

/**
 * A row was changed after the client read it.
 */
@ResponseStatus(HttpStatus.CONFLICT)
public class StaleVersionException extends OptimisticLockingFailureException {

    private static final long serialVersionUID = 1L;

    public StaleVersionException(String noun) {
        super("This " + noun + " was changed in the meantime.");
    }
}
