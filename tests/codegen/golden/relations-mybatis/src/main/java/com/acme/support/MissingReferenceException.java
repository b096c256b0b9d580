package com.acme.support;

import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ResponseStatus;

/**
 * A request refers to a row that does not exist, is deleted or is another tenant's.
 */
@ResponseStatus(HttpStatus.CONFLICT)
public class MissingReferenceException extends InvalidValueException {

    private static final long serialVersionUID = 1L;

    /** Takes the field, or those of a composite key with commas between. */
    public MissingReferenceException(String field) {
        super(field, "refers to a row that is missing");
    }
}
