package com.acme.support;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.validation.BindException;
import org.springframework.validation.FieldError;
import org.springframework.web.HttpMediaTypeNotSupportedException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

/**
 * Answers errors with RFC 9457 problem details, which never quote SQL. Other controllers keep their own handling.
 */
@RestControllerAdvice(annotations = CrudApi.class)
@Order(Ordered.HIGHEST_PRECEDENCE)
public class CrudExceptionHandler {

    private static final Logger LOG = LoggerFactory.getLogger(CrudExceptionHandler.class);

    private static final String UNREADABLE = "is not a valid value";
    private static final String DUPLICATE = "Another row has the same key or unique value.";
    private static final String REFERENCE = "The row refers to one that is missing, or others still refer to it.";
    private static final String BUSY = "The row is being changed by another request. Try again.";
    private static final String REJECTED = "The database rejected a value.";
    private static final String FORBIDDEN = "The database does not allow this request.";

    /** How every version of Jackson names the property that it could not read. */
    private static final Pattern JSON_PROPERTY = Pattern.compile("reference chain: [\\w.$]+\\[\"([\\w.-]+)\"]");

    @ExceptionHandler(RowNotFoundException.class)
    public ProblemDetail notFound(RowNotFoundException error) {
        return problem(HttpStatus.NOT_FOUND, error.getMessage());
    }

    @ExceptionHandler(OptimisticLockingFailureException.class)
    public ProblemDetail staleVersion() {
        return problem(HttpStatus.CONFLICT, "The row was changed in the meantime. Read it again.");
    }

    @ExceptionHandler(InvalidValueException.class)
    public ProblemDetail invalidValue(InvalidValueException error) {
        return invalid(Collections.singletonMap(error.getField(), error.getProblem()));
    }

    @ExceptionHandler(BindException.class)
    public ProblemDetail invalidFields(BindException error) {
        Map<String, String> messages = new TreeMap<>();
        for (FieldError field : error.getFieldErrors()) {
            messages.put(field.getField(), field.isBindingFailure() ? UNREADABLE : field.getDefaultMessage());
        }
        return invalid(messages);
    }

    @ExceptionHandler(MethodArgumentTypeMismatchException.class)
    public ProblemDetail invalidKey(MethodArgumentTypeMismatchException error) {
        return invalid(Collections.singletonMap(error.getName(), UNREADABLE));
    }

    @ExceptionHandler(HttpMessageNotReadableException.class)
    public ProblemDetail unreadableBody(HttpMessageNotReadableException error) {
        Matcher property = JSON_PROPERTY.matcher(String.valueOf(error.getCause()));
        return property.find()
                ? invalid(Collections.singletonMap(property.group(1), UNREADABLE))
                : problem(HttpStatus.BAD_REQUEST, "The body must be a JSON object.");
    }

    @ExceptionHandler(HttpMediaTypeNotSupportedException.class)
    public ProblemDetail unsupportedMediaType() {
        return problem(HttpStatus.UNSUPPORTED_MEDIA_TYPE, "The body must be application/json.");
    }

    /** Also reached by any exception that has a SQLException among its causes. */
    @ExceptionHandler(SQLException.class)
    public ProblemDetail databaseError(SQLException error) {
        String state = String.valueOf(error.getSQLState());
        // Unique and exclusion constraints.
        if (state.equals("23505") || state.equals("23P01")) {
            return problem(HttpStatus.CONFLICT, DUPLICATE);
        }
        // The last is H2's for a missing parent.
        if (state.equals("23503") || state.equals("23001") || state.equals("23506")) {
            return problem(HttpStatus.CONFLICT, REFERENCE);
        }
        if (state.startsWith("40") || state.equals("55P03")) {
            return problem(HttpStatus.CONFLICT, BUSY);
        }
        // Privileges, and row-level security.
        if (state.equals("42501")) {
            return problem(HttpStatus.FORBIDDEN, FORBIDDEN);
        }
        // Types such as ltree report a malformed value as a syntax error, which then names the parameter.
        if (Pattern.compile("\\$\\d+ = '").matcher(String.valueOf(error.getMessage())).find()) {
            return problem(HttpStatus.BAD_REQUEST, REJECTED);
        }
        // Bad data, other constraints, a value too large to index, and a trigger's RAISE.
        if (state.startsWith("22") || state.startsWith("23") || state.equals("54000") || state.startsWith("P0")) {
            return problem(HttpStatus.BAD_REQUEST, REJECTED);
        }
        LOG.error("A database request failed", error);
        return problem(HttpStatus.INTERNAL_SERVER_ERROR, "The database could not complete the request.");
    }

    private static ProblemDetail invalid(Map<String, String> messages) {
        List<String> sentences = new ArrayList<>();
        messages.forEach((field, message) -> sentences.add(field + " " + message));
        ProblemDetail problem = problem(HttpStatus.BAD_REQUEST, String.join("; ", sentences));
        problem.setProperty("errors", messages);
        return problem;
    }

    private static ProblemDetail problem(HttpStatus status, String detail) {
        return ProblemDetail.forStatusAndDetail(status, detail);
    }
}
