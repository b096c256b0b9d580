package com.acme.support;

import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ResponseStatus;

/**
 * A row was changed after the client read it.
 */
@ResponseStatus(HttpStatus.CONFLICT)
public class StaleVersionException extends OptimisticLockingFailureException {

    private static final long serialVersionUID = 1L;

    public StaleVersionException() {
        super("It was changed in the meantime.");
    }

    /** A request must have the version that is stored, if there is one. */
    public static void check(String field, Object sent, Object stored) {
        if (sent == null && stored != null) {
            throw new InvalidValueException(field, "must be sent, as it was read");
        }
        checkIfSent(sent, stored);
    }

    public static void checkIfSent(Object sent, Object stored) {
        if (sent != null && stored != null && !sent.equals(stored)) {
            throw new StaleVersionException();
        }
    }
}
