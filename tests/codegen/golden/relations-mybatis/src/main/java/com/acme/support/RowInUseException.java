package com.acme.support;

import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ResponseStatus;

/**
 * A row cannot be deleted while one of its lists has rows.
 */
@ResponseStatus(HttpStatus.CONFLICT)
public class RowInUseException extends InvalidValueException {

    private static final long serialVersionUID = 1L;

    public RowInUseException(String list) {
        super(list, "still has rows, which must be deleted first");
    }
}
