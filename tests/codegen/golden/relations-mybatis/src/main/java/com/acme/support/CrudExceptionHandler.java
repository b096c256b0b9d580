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
import org.springframework.core.MethodParameter;
import org.springframework.core.Ordered;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.core.annotation.Order;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.validation.BindException;
import org.springframework.validation.FieldError;
import org.springframework.web.HttpMediaTypeNotSupportedException;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

/**
 * Answers errors with RFC 9457 problem details, which never quote SQL. Other controllers keep their own handling.
 */
@RestControllerAdvice(annotations = CrudApi.class)
@Order(Ordered.HIGHEST_PRECEDENCE)
public class CrudExceptionHandler {

    private static final Logger LOG = LoggerFactory.getLogger(CrudExceptionHandler.class);

    private static final String UNREADABLE = "is not a valid value";
    private static final String DUPLICATE = "One with the same value exists already.";
    private static final String REFERENCE = "It refers to something that does not exist, or is still in use.";
    private static final String BUSY = "Another request is changing it. Try again.";
    private static final String REJECTED = "A value is not allowed.";
    private static final String FORBIDDEN = "The database does not allow this request.";

    /** How every version of Jackson names a step on the way to what it could not read. */
    private static final Pattern JSON_STEP = Pattern.compile(
            "(?:reference chain: |->)[\\w.$]+\\[(?:\"([\\w.-]+)\"|(\\d+))]");

    @ExceptionHandler(RowNotFoundException.class)
    public ProblemDetail notFound(RowNotFoundException error) {
        return problem(HttpStatus.NOT_FOUND, error.getMessage());
    }

    @ExceptionHandler(OptimisticLockingFailureException.class)
    public ProblemDetail staleVersion(Exception error) {
        ProblemDetail problem = problem(HttpStatus.CONFLICT, "It was changed in the meantime. Read it again.");
        String path = FailedFields.path(error, "");
        return path.isEmpty() ? problem : naming(
                problem, Collections.singletonList(path), "was changed in the meantime");
    }

    @ExceptionHandler(InvalidValueException.class)
    public ProblemDetail invalidValue(InvalidValueException error) {
        List<String> paths = new ArrayList<>();
        for (String field : error.getField().split(",")) {
            paths.add(FailedFields.path(error, field));
        }
        HttpStatus status = AnnotationUtils.findAnnotation(error.getClass(), ResponseStatus.class).value();
        return naming(problem(status, String.join(", ", paths) + " " + error.getProblem()), paths, error.getProblem());
    }

    @ExceptionHandler(MissingServletRequestParameterException.class)
    public ProblemDetail missingParameter(MissingServletRequestParameterException error) {
        return invalid(Collections.singletonMap(error.getParameterName(), "must be given"));
    }

    @ExceptionHandler(BindException.class)
    public ProblemDetail invalidFields(BindException error) {
        Map<String, String> messages = new TreeMap<>();
        for (FieldError field : error.getFieldErrors()) {
            String message = "Null".equals(field.getCode()) ? "is set by the server" : field.getDefaultMessage();
            messages.put(field.getField(), field.isBindingFailure() ? UNREADABLE : message);
        }
        return invalid(messages);
    }

    @ExceptionHandler(MethodArgumentTypeMismatchException.class)
    public ProblemDetail invalidKey(MethodArgumentTypeMismatchException error) {
        return invalid(Collections.singletonMap(error.getName(), UNREADABLE));
    }

    @ExceptionHandler(HttpMessageNotReadableException.class)
    public ProblemDetail unreadableBody(HttpMessageNotReadableException error) {
        StringBuilder path = new StringBuilder();
        for (Matcher step = JSON_STEP.matcher(String.valueOf(error.getCause())); step.find();) {
            path.append(
                    step.group(1) == null ? "[" + step.group(2) + "]" : (path.length() > 0 ? "." : "") + step.group(1));
        }
        if (error.getMostSpecificCause() instanceof InvalidValueException) {
            // Jackson names the entry that has an unknown key, but not always that key.
            InvalidValueException unknown = (InvalidValueException) error.getMostSpecificCause();
            String entry = path.substring(0, path.lastIndexOf("]") + 1);
            return invalid(
                    Collections.singletonMap(
                            (entry.isEmpty() ? "" : entry + ".") + unknown.getField(), unknown.getProblem()));
        }
        return path.length() > 0
                ? invalid(Collections.singletonMap(path.toString(), UNREADABLE))
                : problem(HttpStatus.BAD_REQUEST, "The body must be a JSON object, or an array of them for a batch.");
    }

    @ExceptionHandler(HttpMediaTypeNotSupportedException.class)
    public ProblemDetail unsupportedMediaType() {
        return problem(HttpStatus.UNSUPPORTED_MEDIA_TYPE, "The body must be application/json.");
    }

    /** Also reached by any exception that has a SQLException among its causes. */
    @ExceptionHandler(SQLException.class)
    public ProblemDetail databaseError(SQLException cause, Exception error, HandlerMethod method) {
        ProblemDetail problem = problemOf(cause);
        Object detail = problem.getDetail();
        if (DUPLICATE.equals(detail) && method.hasMethodAnnotation(DeleteMapping.class)) {
            return problem(
                    HttpStatus.CONFLICT,
                    "It cannot be marked as deleted: one that was deleted earlier has the same unique value.");
        }
        String message = DUPLICATE.equals(detail) ? "is in use already"
                : REFERENCE.equals(detail) ? "refers to something that does not exist, or is still in use"
                : REJECTED.equals(detail) ? "is not allowed" : null;
        return message == null ? problem : naming(problem, FailedFields.refused(error, cause, bodyOf(method)), message);
    }

    /** The request's class, also inside a patch or a list. */
    private static Class<?> bodyOf(HandlerMethod method) {
        for (MethodParameter parameter : method.getMethodParameters()) {
            if (parameter.hasParameterAnnotation(RequestBody.class)) {
                ResolvableType type = ResolvableType.forMethodParameter(parameter);
                return (type.hasGenerics() ? type.getGeneric(0) : type).toClass();
            }
        }
        return Object.class;
    }

    private static ProblemDetail naming(ProblemDetail problem, List<String> paths, String message) {
        Map<String, String> errors = new TreeMap<>();
        paths.forEach(path -> errors.put(path, message));
        if (!errors.isEmpty()) {
            problem.setProperty("errors", errors);
        }
        return problem;
    }

    private static ProblemDetail problemOf(SQLException error) {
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
