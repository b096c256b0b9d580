package com.acme.support;

import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ResponseStatus;

/**
 * A field of a request does not fit what is stored.
 */
@ResponseStatus(HttpStatus.CONFLICT)
public class ConflictException extends InvalidValueException {

    private static final long serialVersionUID = 1L;

    /** Takes the field, or several with commas between. */
    public ConflictException(String field, String problem) {
        super(field, problem);
    }

    public static ConflictException missing(String field) {
        return new ConflictException(field, "refers to something that does not exist");
    }

    public static ConflictException inUse(String list) {
        return new ConflictException(list, "must be emptied first");
    }
}
